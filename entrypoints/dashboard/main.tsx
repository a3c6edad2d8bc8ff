import { Dashboard } from '../../components/dashboard/dashboard';
import { mount } from '../../components/shared/controls/mount';

mount(<Dashboard />);
