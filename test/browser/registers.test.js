import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { rowsOf } from '../support/live.js';
import { NO_GAPS } from '../support/screen.js';
import { useChrome } from '../support/setup.js';

const world = useChrome('*://127.0.0.1/*');

const firmsFor = (word) => (word === 'zebra' ? [] : ['Ash', 'Elm', 'Oak'].map((name) => `${name} ${word}`));

/** A register that keeps the search in its session, and opens a firm by its place in the results. */
function sessionRegister() {
  let word = '';
  const page = (body) => `<!doctype html><title>Register</title><main>${body}</main>`;
  const form = (value = '') =>
    `<form method="post" action="/search"><input name="q" aria-label="Trade" value="${value}"><button>Search</button></form>`;
  return async ({ pathname, searchParams }, request) => {
    if (pathname === '/') return page(form());
    if (pathname === '/search') {
      word = new URLSearchParams(await text(request)).get('q');
      return { status: 303, headers: { location: '/results' } };
    }
    const firms = firmsFor(word);
    const firm = firms[searchParams.get('row')];
    if (pathname === '/firm')
      return page(`<h1>${firm}</h1><dl><dt>Owner</dt><dd>Owner of ${firm}</dd><dt>Status</dt><dd>Active</dd></dl>`);
    const rows = firms.map((name, i) => `<tr><td><a href="/firm?row=${i}">${name}</a><td>${name.length * (i + 7)}`);
    const table = `<table><thead><tr><th>Firm<th>Staff<tbody>${rows.join('')}</table>`;
    if (pathname === '/results') return page(form(word) + (firms.length ? table : '<p>No firms were found.</p>'));
  };
}

test('a search from before Gleaner was opened becomes steps, and each of several words gets its own firms', async () => {
  const { person, server } = world;
  world.site = sessionRegister();
  const tab = await person.visit(server.url('/'));
  await tab.page.type('input', 'bakery');
  await Promise.all([tab.page.waitForNavigation(), tab.keys('Enter')]);
  const panel = await person.scrapeByShortcut();
  await panel.shows('Type “bakery” into “Trade” For each Click “Search”');
  await panel.shot('panel-submitted-form');
  await panel.press('For each');
  await panel.fill('Words, one a line', 'bakery\nzebra\ndental');
  await panel.press('Open each item');
  await panel.shows('Owner of Ash bakery');
  await panel.choose('Pace', 'Fast');
  await panel.press('Run');
  await panel.shows(NO_GAPS, 60_000);
  await panel.shows('The site has no results for “zebra”.');
  expect(await rowsOf(person, panel)).toMatchObject(
    ['bakery', 'dental'].flatMap((trade) =>
      firmsFor(trade).map((Firm) => ({ trade, Firm, Owner: `Owner of ${Firm}` })),
    ),
  );
});
