import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startWorld } from '../lib/runtime/main-world/start';

export default defineUnlistedScript({ globalName: false, main: () => startWorld(false) });
