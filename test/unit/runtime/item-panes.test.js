import { afterEach, describe, expect, test } from 'vitest';
import { findPaneControls } from '../../../lib/page/detect/links/pane-control';
import { detectPaneFields } from '../../../lib/page/detect/single/pane-fields';
import { extract } from '../../../lib/page/extract/extract';
import { createFlatView } from '../../../lib/page/select/flat-view';
import { openPanes } from '../../../lib/page/select/panes';
import { paneSelector } from '../../../lib/page/selector-gen/pane-selector';
import { OpenedItem } from '../../../lib/runtime/content/agent/opened-item';
import { closeControlIn } from '../../../lib/runtime/content/agent/pane-dom';
import { PaneFinder } from '../../../lib/runtime/content/picker/pane-finder';

const URL = 'https://shop.test/';
const NAMES = ['Lamp 1', 'Lamp 10', 'Desk'];
const host = document.createElement('main');
const view = () => createFlatView(document);
const all = (selector) => [...host.querySelectorAll(selector)];
const one = (selector) => host.querySelector(selector);
const cards = (control = '<button>Details</button>') =>
  `<div>${NAMES.map((name) => `<div class="card"><h3>${name}</h3>${control}</div>`).join('')}</div>`;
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
  ['<button>Done</button>', false],
  ['<button aria-haspopup="dialog">Delete</button>', false],
  ['<button data-bs-toggle="modal"><i class="icon-edit"></i></button>', false],
  ['<button aria-haspopup="menu" aria-expanded="false">More</button>', false],
  ['<form method="post"><button>Details</button></form>', false],
])('%s is clicked unasked: %s', ([control, isClicked]) => {
  show(cards(control));
  expect(findPaneControls(all('.card'), URL).length > 0).toBe(isClicked);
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
  function read(page, reactions) {
    let last;
    return reactions.map((react, i) => {
      const opened = new OpenedItem(view, page, 0, all('.card')[i], last);
      react();
      const { state } = opened.snapshot();
      const values = { fields: [], lists: [[{ fields: [] }]] };
      last = opened.fill(values, state === 'new' || state === 'unconfirmed') ?? last;
      return [state, values.fields[0] ?? values.lists[0][0].fields[0] ?? null];
    });
  }

  test.for([
    ['other values', redraw, redraw('Lamp 10', 'B'), ['new', 'B']],
    ['no change', redraw, () => {}, ['stale', null]],
    ['a new title above values that were not drawn again', redraw, patch('Lamp 10'), ['stale', null]],
    ['the last item drawn again', redraw, redraw('Lamp 1', 'A'), ['stale', null]],
    ['equal values drawn again', redraw, redraw('Lamp 10', 'A'), ['unconfirmed', 'A']],
    ['equal values on a page that only patches differences', patch, patch('Lamp 10'), ['unconfirmed', 'A']],
    ['a placeholder', redraw, redraw('Lamp 10', 'Loading…'), ['loading', null]],
  ])('with %s', ([, first, second, expected]) => {
    show(`${cards()}<aside><h2>Choose</h2><p class="sku">None</p></aside>`);
    expect(read(withPane, [first('Lamp 1', 'A'), second])).toEqual([['new', 'A'], expected]);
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
