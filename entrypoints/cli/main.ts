import { commandPage } from '../../lib/command-page';

Object.assign(globalThis, { commandPage });
