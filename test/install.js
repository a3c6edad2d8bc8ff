// Installs the last commit outside the checkout, from `npm pack` and from a git URL, and does the main job with each.
// It needs the npm registry, so it is not among the other tests.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { BOOKS } from './sites/books.js';
import { shop } from './sites/shop.js';
import { commandFolder } from './support/command.js';
import { csvRows } from './support/csv.js';
import { serve } from './support/serve.js';

const npm = (...args) => execFileSync('npm', ['--loglevel=error', ...args], { encoding: 'utf8' });
const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const SOURCES = {
  'npm pack': (folder) => {
    npm('pack', '--pack-destination', folder.path(''));
    return folder.path(`${name}-${version}.tgz`);
  },
  'a git URL': () => `git+${pathToFileURL('.')}`,
};

const server = await serve(shop);
try {
  for (const [source, make] of Object.entries(SOURCES)) {
    const folder = commandFolder();
    try {
      folder.write('package.json', { private: true });
      const installed = await folder.start('npm', [
        'install',
        '--no-audit',
        '--no-fund',
        '--prefer-offline',
        make(folder),
      ]);
      assert.equal(installed.status, 0, installed.messages);
      const args = ['run', resolve('examples/practice-shop.json'), '--start', server.url(), '--out', 'rows.csv'];
      const { status, messages } = await folder.start(folder.path('node_modules/.bin/gleaner'), args);
      assert.equal(status, 0, messages);
      const isbns = csvRows(readFileSync(folder.path('rows.csv'), 'utf8')).map(({ ISBN }) => ISBN);
      assert.deepEqual(
        isbns,
        BOOKS.map(({ isbn }) => isbn),
      );
      console.log(`Installed from ${source}, gleaner run gives all ${isbns.length} books.`);
    } finally {
      await folder.remove();
    }
  }
} finally {
  await server.close();
}

npm('run', 'zip');
const files = unzipSync(readFileSync(`dist/${name}-${version}.zip`));
const { background, action, icons } = JSON.parse(Buffer.from(files['manifest.json']));
for (const path of [background.service_worker, action.default_popup, ...Object.values(icons)])
  assert.ok(files[path], path);
console.log(`The store package has ${Object.keys(files).length} files.`);
