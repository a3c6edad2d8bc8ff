import { Dashboard } from '../../components/dashboard/dashboard';
import { mount } from '../../components/shared/mount';

mount(<Dashboard />);
