import { spawnSync } from 'node:child_process';
import { findOnPath } from '../cli/find-chrome.js';
import { canInstall, installSystem, prepare, run } from './prepare.js';

/** The programs and Python modules that tests use, and their Debian packages. */
const PROGRAMS = {
  Xvfb: 'xvfb',
  openbox: 'openbox',
  xdotool: 'xdotool',
  'redis-server': 'redis-server',
  tinyproxy: 'tinyproxy-bin',
  openssl: 'openssl',
};
const MODULES = ['openpyxl', 'scrapy'];

prepare();
const missing = [
  ...Object.entries(PROGRAMS).flatMap(([program, name]) => (findOnPath(program) ? [] : name)),
  ...MODULES.flatMap((name) =>
    spawnSync('/usr/bin/python3', ['-c', `import ${name}`]).status === 0 ? [] : `python3-${name}`,
  ),
];
if (missing.length && canInstall()) installSystem(missing);
else if (missing.length) console.error(`Some tests need Linux and these packages: ${missing.join(' ')}`);
process.exit(run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)]));
