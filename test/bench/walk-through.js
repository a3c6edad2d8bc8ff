// Takes saved pages from "Scrape this page" to a downloaded file with the mouse, and checks the files against the labels.

import { csvRows } from '../support/csv.js';
import { startChrome } from '../support/person.js';
import { NO_GAPS } from '../support/screen.js';
import { serveCorpus } from './corpus.js';

const [folder, ...ids] = process.argv.slice(2);
if (!ids.length) {
  console.error('usage: npm run bench:walk -- CORPUS_FOLDER ID...');
  process.exit(2);
}
const squash = (value) => String(value ?? '').replace(/^'|\s+/g, '');
const { pages, server } = await serveCorpus(folder);

for (const id of ids) {
  const { items, fields, records } = pages.find((page) => page.id === id);
  const names = Object.keys(fields).filter((name) => !fields[name].attribute && records[0][name]);
  const person = await startChrome();
  try {
    await person.willAllow('*://127.0.0.1/*');
    const tab = await person.visit(server.url(`/${id}`));
    const panel = await person.scrape();
    await panel.shot(`${id}-first`);
    for (const [i, name] of names.entries()) {
      await tab.click(`:is(${items}) :is(${fields[name].selector})`);
      await panel.page.waitForFunction(
        (n) => document.querySelector('.column') && document.querySelectorAll('thead button').length === n,
        {},
        i + 1,
      );
    }
    await Promise.all([tab.shot(`${id}-page`), panel.shot(`${id}-panel`)]);
    const files = { 'this page': await person.download(() => panel.press('This page’s CSV')) };
    const popup = await person.popup();
    await popup.press('Run');
    await popup.shows(NO_GAPS);
    files.popup = await person.download(() => popup.press('Download CSV'));
    const dashboard = await person.opened('dashboard', () => popup.press('See rows'));
    files.dashboard = await person.download(() => dashboard.press('Download CSV'));

    for (const error of person.errors) console.log(`${id}: ${error}`);
    for (const [from, { text }] of Object.entries(files)) {
      // The next page was not saved, and its row says so.
      const rows = csvRows(text)
        .filter(({ _error }) => !_error)
        .map(Object.values);
      const wrong = records.flatMap((record, n) =>
        names.flatMap((name, i) =>
          squash(rows[n]?.[i]) === squash(record[name]) ? [] : `“${rows[n]?.[i]}” for “${record[name]}”`,
        ),
      );
      if (wrong.length || rows.length !== records.length) process.exitCode = 1;
      console.log(
        `${id}, ${from}: ${rows.length} rows for ${records.length} records; ${wrong.length} of ${records.length * names.length} cells differ (${names}) ${wrong.slice(0, 2)}`,
      );
    }
  } catch (error) {
    console.log(`${id}: ${error.message.slice(0, 300)}`);
    process.exitCode = 1;
  } finally {
    await person.close();
  }
}
await server.close();
