import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { installShimIfOwnTab } from '../lib/runtime/main-world/shim';

export default defineUnlistedScript({ globalName: false, main: installShimIfOwnTab });
