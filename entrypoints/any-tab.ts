import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installMainWorldShim } from '../lib/runtime/main-world/shim';

export default defineUnlistedScript({ globalName: false, main: () => installMainWorldShim({ emulatesFrames: false }) });
