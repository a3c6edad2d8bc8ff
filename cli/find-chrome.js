import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// This file is plain JavaScript, because `npm start` needs it before anything is installed or built.

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const USUAL_PLACES = [
  '/usr/bin/chromium',
  '/opt/google/chrome/chrome',
  '/snap/bin/chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => {
    const folder = process.env[name];
    return folder ? join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe') : [];
  }),
];

export const NO_CHROME =
  'Chrome was not found. Install Google Chrome or Chromium (on Debian: sudo apt install chromium), or set CHROME_PATH to its program file.';

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string} name */
export function findOnPath(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(isProgram);
}

export function findChrome() {
  const given = process.env.CHROME_PATH;
  if (given && !isProgram(given)) throw new Error(`CHROME_PATH is “${given}”, which is not a program.`);
  return given || NAMES.map(findOnPath).find(Boolean) || USUAL_PLACES.find(isProgram);
}
