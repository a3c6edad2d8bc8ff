import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startWorld } from '../lib/page-world/start';

export default defineUnlistedScript({ globalName: false, main: () => startWorld(false) });
