import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { servePicker } from '../lib/runtime/content/picker/picker';

export default defineUnlistedScript(servePicker);
