import { afterEach, describe, expect, test } from 'vitest';
import { findPaneControls } from '../../../lib/page/detect/links/pane-control';
import { detectPaneFields } from '../../../lib/page/detect/single/pane-fields';
import { extract } from '../../../lib/page/extract/extract';
import { createFlatView } from '../../../lib/page/select/flat-view';
import { openPanes } from '../../../lib/page/select/panes';
import { paneSelector } from '../../../lib/page/selector-gen/pane-selector';
import { OpenedItem } from '../../../lib/runtime/content/agent/opened-item';
import { backControlOf, closeControlIn, titleWordsOf } from '../../../lib/runtime/content/agent/pane-dom';
import { PaneFinder } from '../../../lib/runtime/content/picker/pane-finder';

const URL = 'https://shop.test/';
const NAMES = ['Lamp 1', 'Lamp 10', 'Desk'];
const host = document.createElement('main');
const view = () => createFlatView(document);
const all = (selector) => [...host.querySelectorAll(selector)];
const one = (selector) => host.querySelector(selector);
const cards = (control = '<button>Details</button>') =>
  `<div>${NAMES.map((name) => `<div class="card"><h3>${name}</h3>${control}</div>`).join('')}</div>`;
const answersOf = (text) => ({ isEmpty: !text, matcher: () => (value) => text.includes(value) });
function show(html) {
  host.innerHTML = html;
  document.body.append(host);
}
afterEach(() => {
  host.remove();
  openPanes.clear();
});

test.for([
  ['<button>View details</button>', true],
  ['<button aria-expanded="false" aria-label="expand row"></button>', true],
  ['<button data-bs-toggle="modal"><svg></svg></button>', true],
  ['<a href="#">Quick view</a>', true],
  ['<button aria-haspopup="dialog" aria-expanded="false">Specifications</button>', true],
  ['<button my-toggle="target: #drawer">Open</button>', true],
  ['<button>Open</button>', false],
  ['<button aria-haspopup="dialog">Size guide</button>', false],
  ['<button>Done</button>', false],
  ['<button aria-haspopup="dialog">Delete</button>', false],
  ['<button data-bs-toggle="modal"><i class="icon-edit"></i></button>', false],
  ['<button aria-haspopup="menu" aria-expanded="false">More</button>', false],
  ['<form method="post"><button>Details</button></form>', false],
])('%s is clicked unasked: %s', ([control, isClicked]) => {
  show(`${cards(control)}<div id="drawer" hidden></div>`);
  expect(findPaneControls(all('.card'), URL).length > 0).toBe(isClicked);
});

test.for([
  ['View details for', true],
  ['Delete', false],
])('an icon labelled “%s” and its item’s name is clicked: %s', ([words, isClicked]) => {
  show(cards('<button></button>'));
  for (const [i, button] of all('button').entries()) button.ariaLabel = `${words} ${NAMES[i]}`;
  expect(findPaneControls(all('.card'), URL).length > 0).toBe(isClicked);
});

test('a link that says Details is not taken for the title of its row', () => {
  show(`<table>${NAMES.map((name) => `<tr><td>${name}<td><a href="#">Details</a>`).join('')}</table>`);
  expect(findPaneControls(all('tr'), URL)[0]).toBe(one('a'));
  expect(titleWordsOf(one('tr'))).toBe(' lamp 1 ');
});

test.for([
  ['', 'Select a product', true],
  ['', 'Click on an order to see its details.', true],
  ['', 'Choose a plan to continue', false],
  ['<input type="checkbox">', 'Select a product', false],
])('plain items with “%s” beside “%s” are clicked: %s', ([control, words, isClicked]) => {
  show(`${cards(control)}<aside><p>${words}</p></aside>`);
  expect(findPaneControls(all('.card'), URL)[0]).toBe(isClicked ? one('h3') : undefined);
});

test.for([
  ['← Back to list', true],
  ['Back to products', true],
  ['Return', false],
  ['Back to draft', false],
])('“%s” brings the list back: %s', ([words, isBack]) => {
  show(`<section><button>${words}</button><p>Solid oak</p></section>`);
  expect(!!backControlOf(one('section'))).toBe(isBack);
});

test('a view that takes the list’s place is read, and left by its Back button', () => {
  const showList = () => show(`<div id="app">${cards()}</div>`);
  const showItem = () => {
    one('#app').innerHTML = '<button>Back</button><h2>Lamp 1</h2><p class="sku">A1</p>';
  };
  const list = {
    selector: '.card',
    reveal: 'button',
    pane: '#app',
    fields: [{ name: 'sku', selector: '.sku', inPane: true }],
  };
  showList();
  const finder = new PaneFinder(view);
  const find = finder.watch({ selector: '.card' }, one('.card'), one('button'));
  showItem();
  expect(find()).toMatchObject({ pane: one('#app'), back: one('button') });
  showList();
  finder.noteOpenPanes({ lists: [list] });
  expect(extract(document, { lists: [list] }, URL).lists[0][0].fields).toEqual(['A1']);

  const opened = new OpenedItem(view, { lists: [list] }, 0, one('.card'), answersOf(''));
  expect(opened.snapshot().state).toBe('closed');
  showItem();
  expect(opened.snapshot()).toMatchObject({ state: 'new', hidesList: true });
  opened.read(true);
  opened.close(0, showList);
  const values = { fields: [], lists: [[{ fields: [] }]] };
  opened.fill(values);
  expect([all('.card').length, ...values.lists[0][0].fields]).toEqual([3, 'A1']);
});

test('the preview leaves out a page’s field that has the open item’s value', () => {
  show(
    `<h1>Lamps</h1>${cards()}<div role="dialog"><p class="sku">A1</p></div><aside><h2>Desk</h2><p class="wood">Oak</p></aside>`,
  );
  const fields = ['h1', '.sku', '.wood'].map((selector) => ({ name: selector, selector }));
  const page = { fields, lists: [{ selector: '.card', reveal: 'button' }] };
  expect(new PaneFinder(view).fieldsInOpenPane(page)).toEqual(fields.slice(1));
});

test.for([
  ['<button data-bs-dismiss="modal">OK</button><button>Save and close</button>', undefined],
  ['<button class="tag-remove">×</button><button id="it" aria-label="Close"></button>', 'it'],
  ['<form method="post"><button>Close</button></form>', undefined],
  ['<button>Close ticket</button><span id="it" class="modal-close">×</span>', 'it'],
])('only a close control closes %s', ([html, id]) => {
  show(`<div role="dialog">${html}</div>`);
  expect(closeControlIn(one('[role=dialog]'))?.id).toBe(id);
});

test.for([
  ['a portal', '[role=dialog]', () => host.insertAdjacentHTML('beforeend', '<div role="dialog">Solid oak</div>')],
  ['one of many hidden dialogs', 'div.modal', () => one('#m1').removeAttribute('hidden')],
  ['a shared pane', 'aside', () => one('aside p').replaceChildren('Solid oak')],
  [
    'an accordion',
    ':scope div.body',
    (item) => item.insertAdjacentHTML('beforeend', '<div class="body">Solid oak</div>'),
  ],
  ['a row below', '+ div.more', (item) => item.insertAdjacentHTML('afterend', '<div class="more">Solid oak</div>')],
])('the pane is found for %s', ([, selector, open]) => {
  show(
    `${cards()}<aside><p>Choose</p></aside><div id="m1" class="modal" hidden style="position: fixed; top: 0">Pine wood</div>`,
  );
  const find = new PaneFinder(view).watch({ selector: '.card' }, one('.card'), one('button'));
  expect(find()).toBeUndefined();
  open(one('.card'));
  const { pane, item, items } = find();
  expect(paneSelector(pane, item, items)).toBe(selector);
});

const cell = (label, value) =>
  `<td><div class="entry"><span class="entry-label">${label}</span><span>${value}</span></div></td>`;
test.for([
  '<dl><dt>SKU</dt><dd>A1</dd><dt>Maker</dt><dd>Acme</dd></dl>',
  '<p><b>SKU:</b> <span>A1</span></p><p><b>Maker:</b> Acme</p>',
  '<p>SKU: A1</p><p>Maker: Acme</p>',
  '<div>SKU: A1<br>Maker: Acme</div>',
  '<p><b>SKU:</b> A1<br><b>Maker:</b> Acme</p>',
  `<table><tr>${cell('SKU', 'A1')}${cell('Maker', 'Acme')}</tr></table>`,
])('a pane’s labels become columns, in the open item’s row alone: %s', (html) => {
  show(`${cards()}<aside><h2>Lamp 10</h2>${html}<button>Close</button></aside>`);
  const fields = detectPaneFields(one('aside'), ['Lamp 10'], URL).map((field) => ({ ...field, inPane: true }));
  const list = {
    selector: '.card',
    reveal: 'button',
    pane: 'aside',
    fields: [{ name: 'title', selector: 'h3' }, ...fields],
  };
  openPanes.set(all('.card')[1], one('aside'));
  expect(extract(document, { lists: [list] }, URL).lists[0].map((item) => item.fields)).toEqual([
    ['Lamp 1', null],
    ['Lamp 10', ['SKU\tA1', 'Maker\tAcme']],
    ['Desk', null],
  ]);
});

describe('an opened item', () => {
  const sku = { name: 'sku', selector: '.sku' };
  const list = { selector: '.card', reveal: 'button' };
  const withPane = { lists: [{ ...list, pane: 'aside', fields: [{ ...sku, inPane: true }] }] };
  const redraw = (name, code) => () => {
    one('aside').innerHTML = `<h2>${name}</h2><p class="sku">${code}</p>`;
  };
  const patch = (name, code) => () => {
    one('h2').firstChild.data = name;
    if (code) one('.sku').firstChild.data = code;
  };

  /** Opens the items in turn, and returns the state and the value of each. */
  function read(page, reactions, responses = []) {
    let last;
    return reactions.map((react, i) => {
      const opened = new OpenedItem(view, page, 0, all('.card')[i], answersOf(responses[i] ?? ''), last);
      react();
      const { state } = opened.snapshot();
      const values = { fields: [], lists: [[{ fields: [] }]] };
      last = opened.read(state === 'new' || state === 'unconfirmed') ?? last;
      opened.fill(values);
      return [state, values.fields[0] ?? values.lists[0][0].fields[0] ?? null];
    });
  }

  test.for([
    ['other values', redraw, redraw('Lamp 10', 'B'), ['new', 'B']],
    ['no change', redraw, () => {}, ['stale', null]],
    ['a new title above values that were not drawn again', redraw, patch('Lamp 10'), ['unchanged', null]],
    ['the last item drawn again', redraw, redraw('Lamp 1', 'A'), ['stale', null]],
    ['equal values drawn again', redraw, redraw('Lamp 10', 'A'), ['unconfirmed', 'A']],
    ['equal values on a page that only patches differences', patch, patch('Lamp 10'), ['unchanged', null]],
    ['a placeholder', redraw, redraw('Lamp 10', 'Loading…'), ['loading', null]],
  ])('with %s', ([, first, second, expected]) => {
    show(`${cards()}<aside><h2>Choose</h2><p class="sku">None</p></aside>`);
    expect(read(withPane, [first('Lamp 1', 'A'), second])).toEqual([['new', 'A'], expected]);
  });

  test.for([
    ['has the same values', 'A', ['unconfirmed', 'A']],
    ['has none, and the last are drawn again', '{}', ['unchanged', null]],
  ])('whose response %s', ([, response, expected]) => {
    show(`${cards()}<aside></aside>`);
    expect(read(withPane, [redraw('Lamp 1', 'A'), redraw('Lamp 10', 'A')], ['A', response])[1]).toEqual(expected);
  });

  test.for([
    ['h2', []],
    ['b', ['A']],
  ])('does not count a change in its %s alone', ([tag, responses]) => {
    show(`${cards()}<aside><${tag}>None</${tag}><p class="sku">None</p></aside>`);
    const fields = [sku, { name: 'order', selector: tag }].map((field) => ({ ...field, inPane: true }));
    const showOrder = (order) => () => {
      one(`aside ${tag}`).firstChild.data = order;
      one('.sku').firstChild.data = 'A';
    };
    const page = { lists: [{ ...list, pane: 'aside', fields }] };
    expect(read(page, [showOrder('Order 71'), showOrder('Order 72')], responses)).toEqual([
      ['new', 'A'],
      ['unchanged', null],
    ]);
  });

  test.for([
    [
      'an XPath that leaves the item',
      { lists: [{ ...list, fields: [{ ...sku, selector: '/html//p[@class="sku"]' }] }] },
    ],
    ['a field of the page', { fields: [sku], lists: [list] }],
  ])('takes %s from the dialog that has opened', ([, page]) => {
    show(
      cards() + ['A', 'B', 'C'].map((code) => `<div role="dialog" hidden><p class="sku">${code}</p></div>`).join(''),
    );
    const only = (n) => () => {
      for (const [i, dialog] of all('[role=dialog]').entries()) dialog.hidden = i !== n;
    };
    expect(read(page, [only(0), only(-1), only(2)])).toEqual([
      ['new', 'A'],
      ['closed', null],
      ['new', 'C'],
    ]);
  });
});
