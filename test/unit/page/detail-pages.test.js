// A recipe is picked on one item's page, and the other items' pages differ.

import { expect, test } from 'vitest';
import { detect } from '../../../lib/page/detect/detect';
import { linkedNameOf } from '../../../lib/page/detect/single/linked-item';
import { extract } from '../../../lib/page/extract/extract';
import { proposeWithDetectedTable } from '../../../lib/page/propose/detected-table';
import { APPLIANCES, appliancePage, appliances, MARKUP } from '../../sites/appliances';
import { each } from '../../sites/html';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';
import { parsed } from '../support/parsed';

const opening = (item) => ({ list: { lists: [{ selector: '.card', links: [{ selector: 'a', to: 'item' }] }] }, item });
const rowsBy = async (item, markup) =>
  (await runOn(appliances, recipeOf(opening(item), { urls: [`/${markup}`] }))).rows.map(({ at, ...row }) =>
    Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)),
  );

test.for(Object.keys(MARKUP))(
  'every label of a %s is offered, apart from those of the delivery table',
  async (markup) => {
    const { page } = detect(parsed(appliancePage(APPLIANCES[0], markup)), ORIGIN, true);
    expect(await rowsBy(page, markup)).toEqual(
      APPLIANCES.map(({ title, facts, parcel }) => ({
        title,
        ...facts,
        'Weight (delivery)': parcel,
        Dispatch: 'Next day',
      })),
    );
  },
);

test('a label can be left out', async () => {
  const fields = [{ name: 'all', selector: '.specs', read: 'pairs', except: ['maker', 'Weight', 'Power'] }];
  expect(await rowsBy({ fields }, 'table')).toEqual([{ Volume: '2 l' }, { Slots: 'Two' }, { Speeds: 'Five' }]);
});

test.for([
  ['.specs tr:nth-child(2) td + td', ['1 kg', undefined, '3 kg']],
  ['.ship td + td', ['5 kg', '6 kg', '7 kg']],
])(
  'a click on %s, whose label the page has twice, takes the value of that block alone',
  async ([selector, weights]) => {
    const document = parsed(appliancePage(APPLIANCES[0], 'table'));
    const context = {
      document,
      url: ORIGIN,
      page: {},
      columnNames: [],
      pageTypeNames: [],
      aim: { at: 'column' },
      isDetailPage: true,
    };
    const { page } = proposeWithDetectedTable(
      detect(document, ORIGIN, true).page,
      undefined,
      document.querySelector(selector),
      context,
    ).edit;
    const fields = [...page.fields, { name: 'title', selector: 'h1' }];
    expect([page.lists, (await rowsBy({ fields }, 'table')).map(({ Weight }) => Weight)]).toEqual([undefined, weights]);
  },
);

test('a salary is not a price', () => {
  const job = `<main><h1>Nurse</h1>${MARKUP.li([
    ['Location', 'Leeds'],
    ['Salary', '£20,000'],
    ['Contract', 'Permanent'],
  ])}</main>`;
  expect(detect(parsed(job), ORIGIN, true).page.fields.map(({ name }) => name)).toEqual(['title', 'specification']);
});

test('the report names a detail page whose Next the recipe does not know, and letters that could not be read', async () => {
  const posts = (...texts) => each(texts, (text) => `<p class="post">${text}</p>`);
  const site = {
    '/': each(['a', 'b'], (name) => `<div class="card"><a href="/${name}">${name}</a></div>`),
    '/a': posts('One', 'Caf\uFFFD'),
    '/b': `${posts('Three', 'Four')}<a rel="next" href="/b?page=2">Next</a>`,
    '/b?page=2': posts('Five'),
  };
  const thread = { lists: [{ selector: '.post', fields: [{ name: 'text', selector: ':scope' }] }] };
  const said = async (item) => findingTexts((await runOn(site, recipeOf(opening(item)))).run);
  const garbled = expect.stringMatching(/^1 value has letters that could not be read/);
  expect(await said(thread)).toEqual([
    `The list goes on after page 1: “Next” leads to a page that was not read. ${ORIGIN}/b`,
    garbled,
  ]);
  expect(await said({ ...thread, next: { selector: '[rel=next]' } })).toEqual([garbled]);
});

const reportPage = (heading, name, code) => `<title>Council</title>${heading}
  <div class="body"><div class="subject">${name}</div><table>
    <tr><th>Clerk</th><td>Ida Moss</td></tr>
    <tr><th>Filed as</th><td><a href="/r?no=${code}">${code}</a> (<a href="/pdf?no=${code}">print</a>)</td></tr>
  </table></div>`;
const WHOLE_NAME = 'Report on the drains of the lower town';

function offeredValues(html, linkedName) {
  const [document, url] = [parsed(html), `${ORIGIN}/r?no=R20417`];
  const { page } = detect(document, url, true, linkedName);
  const { fields } = extract(document, page, url);
  return Object.fromEntries(page.fields.map(({ name }, i) => [name, fields[i]]));
}

test.for(['', '<h1>Town council</h1>'])(
  'the title is the name that the link showed, under the heading “%s”',
  (heading) => {
    const html = reportPage(heading, WHOLE_NAME, 'R20417');
    expect(offeredValues(html, { text: WHOLE_NAME, mayBeCut: false }).title).toBe(WHOLE_NAME);
    expect(offeredValues(html, { text: 'Report on the drains of…', mayBeCut: true })['full title']).toBe(WHOLE_NAME);
  },
);

test('links name their items only if they differ', () => {
  const nameOf = (...texts) => {
    const links = [...parsed(each(texts, (text) => `<a href="/r">${text}</a>`)).links];
    return linkedNameOf(links[0], links);
  };
  expect(nameOf('Details', 'Details', 'Details')).toBeUndefined();
  expect(nameOf('Drains', 'Roads', 'Lamps')).toEqual({ text: 'Drains', mayBeCut: false });
  expect(nameOf('Drains', 'Roads of the...', 'Lamps')).toEqual({ text: 'Drains', mayBeCut: true });
});

test('the id in the address is a column, unless another column holds just that', () => {
  const html = reportPage('', WHOLE_NAME, 'R20417');
  expect(offeredValues(html).id).toBe('R20417');
  expect(offeredValues(html.replace(/ \(<a.*\)/, ''))).not.toHaveProperty('id');
});
