import { spawnSync } from 'node:child_process';
import { findOnPath } from '../cli/find-chrome.js';
import { canInstall, installSystem, prepare, run } from './prepare.js';

/** The programs of the test that answers Chrome's permission prompt in a real window, and their Debian packages. */
const WINDOW_TOOLS = { Xvfb: 'xvfb', openbox: 'openbox', xdotool: 'xdotool' };

prepare();
const missing = Object.entries(WINDOW_TOOLS).flatMap(([program, name]) => (findOnPath(program) ? [] : name));
if (spawnSync('/usr/bin/python3', ['-c', 'import openpyxl']).status !== 0) missing.push('python3-openpyxl');
if (missing.length && canInstall()) installSystem(missing);
else if (missing.length) console.error(`Some tests need Linux and these packages: ${missing.join(' ')}`);
process.exit(run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]));
