import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startInOwnTab } from '../lib/runtime/main-world/start';

export default defineUnlistedScript({ globalName: false, main: startInOwnTab });
