import { commandPage } from '../../lib/runtime/cli-page/command-page';

Object.assign(globalThis, { commandPage });
