import { cliPage } from '../../lib/runtime/cli-page/cli-page';

Object.assign(globalThis, { commandPage: cliPage });
