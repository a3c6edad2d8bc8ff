import { Popup } from '../../components/popup/popup';
import { activeTab } from '../../components/popup/tab-kind';
import { mount } from '../../components/shared/controls/mount';

activeTab().then((found) => mount(<Popup {...found} />));
