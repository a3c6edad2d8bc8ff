import { inspectActiveTab } from '../../components/popup/active-tab';
import { Popup } from '../../components/popup/popup';
import { mount } from '../../components/shared/controls/mount';

inspectActiveTab().then((found) => mount(<Popup {...found} />));
