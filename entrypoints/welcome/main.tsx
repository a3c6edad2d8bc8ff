import { mount } from '../../components/shared/mount';
import { Welcome } from '../../components/welcome/welcome';

mount(<Welcome />);
