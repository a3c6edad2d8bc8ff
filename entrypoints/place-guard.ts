import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { guardListPlace } from '../lib/runtime/main-world/place-guard';

export default defineUnlistedScript({ globalName: false, main: guardListPlace });
