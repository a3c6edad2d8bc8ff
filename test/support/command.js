import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { findChrome } from '../../cli/find-chrome.js';
import { LOOPBACK_ONLY, TUNING } from './chrome.js';

export const BIN = resolve('dist/cli/gleaner.js');

/** Chrome heeds only the last --disable-features, so the script adds to the command's own. */
const chromeScript = (proxied) => `#!/bin/sh
for arg; do case $arg in --disable-features=*) features=$arg;; esac; done
exec '${findChrome()}' '${LOOPBACK_ONLY}' ${proxied ? '' : '--no-proxy-server'} ${TUNING.switches.join(' ')} \\
  "$@" "\${features:---disable-features=},${TUNING.disabledFeatures}"
`;

/** A folder to run the built command in, with a Chrome that is held to loopback. */
export function commandFolder({ proxied = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-command-'));
  // A paused run's profile outlasts its command, so the commands get a temporary folder that goes with the test.
  const temporary = mkdtempSync(join(tmpdir(), 'gleaner-tmp-'));
  const chrome = join(folder, 'chrome');
  writeFileSync(chrome, chromeScript(proxied), { mode: 0o755 });

  /** The promise has the process as `child`. */
  function start(program, args, env) {
    const child = spawn(program, args, {
      cwd: folder,
      env: { ...process.env, CHROME_PATH: chrome, TMPDIR: temporary, ...env },
    });
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return Object.assign(
      ended.then(([out, messages, [status]]) => ({ out, messages, status })),
      { child },
    );
  }

  return {
    start,
    path: (name) => join(folder, name),
    gleaner: (...args) => start(process.execPath, [BIN, ...args]),
    write(name, content) {
      writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
      return name;
    },
    async remove() {
      for (const each of [folder, temporary]) await rm(each, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
