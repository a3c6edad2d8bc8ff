import { expect, test } from 'vitest';
import { SearchGate } from '../../../lib/engine/crawl/search-gate';
import { findingTexts, recipeOf, runOn } from '../support/memory-run.js';

const FORM = 'https://register.test/';
const searchFor = (word) => ({ type: 'form', url: FORM, inputs: [word] });
const queued = (visit) => ({ ...visit, state: 'queued' });
const itemOf = (word, row) => queued({ type: 'item', url: `${FORM}row/${row}`, search: searchFor(word) });

/** A site whose session holds one word. `read` gives the word that a page was answered for. */
function sessionSite({ usesSession = true, failing } = {}) {
  const site = { word: undefined, repeats: [] };
  const answer = async (page) => {
    if (page.type === 'form') [site.word] = page.inputs;
    await new Promise((resolve) => setTimeout(resolve));
    const problem = page.type === 'form' && site.word === failing ? { reason: 'step', message: 'No form' } : undefined;
    return { word: site.word, problem, usesSession: page.type === 'form' ? usesSession : undefined };
  };
  const gate = new SearchGate(new Set(['form']), (search) => site.repeats.push(...search.inputs) && answer(search));
  async function read(page) {
    const end = await gate.read(page, () => answer(page));
    page.state = 'read';
    return end.problem?.message ?? end.word;
  }
  return { site, gate, read };
}

test('a search and the pages that it leads to are read before the next search begins', async () => {
  const { site, gate, read } = sessionSite();
  const [tea, jam] = ['tea', 'jam'].map(searchFor).map(queued);
  const items = [itemOf('tea', 1), itemOf('tea', 2)];
  expect(gate.admit([tea, jam])).toEqual([tea]);
  expect(gate.admit([items[0]])).toEqual([]);
  await read(tea);
  expect(gate.admit([items[1]])).toEqual(items);
  expect(gate.admit([])).toEqual([]);
  expect(await Promise.all(items.map(read))).toEqual(['tea', 'tea']);
  expect(gate.admit([])).toEqual([jam]);
  expect([gate.hasWaiting, site.repeats]).toEqual([false, []]);
});

test('after a pause, each search is made again once for the pages that still need it', async () => {
  const { site, read } = sessionSite();
  const items = [itemOf('tea', 1), itemOf('jam', 1), itemOf('tea', 2), itemOf('jam', 2)];
  expect(await Promise.all(items.map(read))).toEqual(['tea', 'jam', 'tea', 'jam']);
  expect(site.repeats).toEqual(['tea', 'jam']);
});

test('a page fails with its search, and is not read under another', async () => {
  const { read } = sessionSite({ failing: 'jam' });
  expect([await read(itemOf('tea', 1)), await read(itemOf('jam', 1))]).toEqual(['tea', 'No form']);
});

test('searches go side by side once one has shown that they need no session', async () => {
  const { gate, read } = sessionSite({ usesSession: false });
  const [first, ...others] = ['tea', 'jam', 'pie'].map(searchFor).map(queued);
  gate.admit([first, ...others]);
  await read(first);
  expect(gate.admit([])).toEqual(others);
});

const card = (name) =>
  `<div class="firm"><h3><a href="/firm/${name}">${name} Ltd</a></h3><p class="town">${name}ton</p></div>`;
const REGISTER = {
  '/find?q=tea': `<h1>Found</h1><div class="found">${['Ash', 'Elm'].map(card).join('')}</div>`,
  '/find?q=oak': { movedTo: '/firm/Oak' },
  '/firm/Oak': `<h1>Oak Ltd</h1><p class="town">Oakton</p><aside>${['Ash', 'Yew'].map(card).join('')}</aside>`,
};
const searchesWith = (town) => {
  const fields = [
    { name: 'firm', selector: 'h3' },
    { name: 'town', selector: town },
    { name: 'link', selector: 'h3 > a', read: 'link' },
  ];
  return recipeOf({ list: { lists: [{ selector: '.firm', fields }] } }, { urls: ['/find?q=tea', '/find?q=oak'] });
};

test('a search that goes straight to its only item gives that item, and not the similar ones beside it', async () => {
  const { rows, run } = await runOn(REGISTER, searchesWith('.town'));
  expect(rows.map(({ firm, town }) => `${firm}, ${town}`)).toEqual([
    'Ash Ltd, Ashton',
    'Elm Ltd, Elmton',
    'Oak Ltd, Oakton',
  ]);
  expect(findingTexts(run)).toEqual([expect.stringContaining('led straight to one item’s own page')]);
});

test('that is a gap if the item’s page cannot give a column', async () => {
  const { rows } = await runOn(REGISTER, searchesWith('h3 + p'));
  expect(rows.at(-1).error).toContain('went straight to one item’s own page');
});
