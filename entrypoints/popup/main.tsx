import { browser } from 'wxt/browser';
import { Popup } from '../../components/popup/popup';
import { mount } from '../../components/shared/mount';

browser.tabs.query({ active: true, currentWindow: true }).then(([tab = {}]) => mount(<Popup tab={tab} />));
