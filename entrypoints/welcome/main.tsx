import { mount } from '../../components/shared/controls/mount';
import { Welcome } from '../../components/welcome/welcome';

mount(<Welcome />);
