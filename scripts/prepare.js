// What `npm start` and `npm test` need first. It runs on a fresh clone, so it imports no package.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findChrome, findOnPath, NO_CHROME } from '../cli/find-chrome.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} message */
export function quit(message) {
  console.error(message);
  return process.exit(2);
}

/**
 * Gives the exit status.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === 'win32' && program === 'npm';
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(program, args, { stdio: 'inherit', shell, env }).status ?? 1;
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function mustRun(program, args) {
  if (run(program, args) !== 0) quit(`“${program} ${args.join(' ')}” failed.`);
}

export const canInstall = () => process.getuid?.() === 0 && !!findOnPath('apt-get');

/** @param {string[]} packages */
export function installSystem(packages) {
  console.error(`Installing ${packages.join(', ')}…`);
  mustRun('apt-get', ['update', '-qq']);
  mustRun('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages]);
}

/** Installs Chrome and the npm packages where they are missing, and builds. */
export function prepare() {
  try {
    if (!findChrome() && canInstall()) installSystem(['chromium', 'fonts-dejavu-core']);
    if (!findChrome()) quit(NO_CHROME);
  } catch (error) {
    quit(/** @type {Error} */ (error).message);
  }
  build();
}

export function build() {
  const installed = 'node_modules/.package-lock.json';
  if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
    mustRun('npm', [
      'ci',
      '--global=false',
      '--ignore-scripts',
      '--include=dev',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
    ]);
  }
  mustRun('npm', ['run', '--silent', 'build']);
}
