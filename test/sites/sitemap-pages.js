// Pages that only a tab can read, each with a Web Scraper sitemap's selectors and the rows that they must give.
import { page } from './html.js';
import { selector as s } from './sitemap-parts.js';

const HELP = `const $ = (css) => document.querySelector(css);
const items = (...names) => names.map((name) => '<li><b>' + name + '</b></li>').join('');
const show = (...names) => setTimeout(() => { $('ul').innerHTML = items(...names); }, 60);
const add = (...names) => setTimeout(() => $('ul').insertAdjacentHTML('beforeend', items(...names)), 60);`;
const app = (body, script = '') =>
  page(`${body}<script>${HELP}${script}</script>`, { style: '.tall li{height:400px}' });
const list = (...names) => `<ul>${names.map((name) => `<li><b>${name}</b></li>`).join('')}</ul>`;
const buttons = (...calls) => calls.map(([words, call]) => `<button onclick="${call}">${words}</button>`).join('');
const click = (id, css, parents, more) =>
  s('ElementClick', id, css, parents, { clickElementSelector: 'button', ...more });
const NAME = s('Text', 'name', 'b', 'item');
const ITEMS = (parents) => [s('Element', 'item*', 'li', parents), NAME];

const TABS = app(
  list('start') +
    buttons(
      ['Red', "show('r1','r2')"],
      ['Dull', ''],
      [
        'Blue',
        "show('b1');this.after(Object.assign(document.createElement('button'),{textContent:'New',onclick:()=>show('n1')}))",
      ],
    ),
);
const MORE = app(
  `<h1>Shop</h1>${list('a')}${buttons(['More', 'add(rest.shift());rest.length||this.remove()'])}`,
  "const rest = ['b', 'c'];",
);
const feed = (start) =>
  app(
    `<div class="tall">${list(`${start}1`, `${start}2`, `${start}3`)}</div>`,
    `let n = 3;
    addEventListener('scroll', () => { if (n < 5 && innerHeight + scrollY > document.body.scrollHeight - 200 && $('ul').children.length === n) add('${start}' + ++n); });`,
  );
const numbered = (start, n) => Array.from({ length: n }, (_, i) => `${start}${i + 1}`);

export const SITEMAP_PAGES = {
  'Element click presses each button once, also a new one': {
    site: () => TABS,
    selectors: [click('item*', 'li'), NAME],
    rows: ['start', 'r1', 'r2', 'b1', 'n1'],
  },
  'Element click discards what was there first': {
    site: () => TABS,
    selectors: [
      click('item*', 'li', '_root', {
        discardInitialElements: 'discard',
        clickElementUniquenessType: 'uniqueCSSSelector',
      }),
      NAME,
    ],
    rows: ['r1', 'r2', 'b1', 'n1'],
  },
  'Element click for more, as the parent of what the page also has': {
    site: () => MORE,
    selectors: [
      s('Text', 'shop', 'h1'),
      ...ITEMS('_root more'),
      click('more', 'body', '_root more', { clickType: 'clickMore' }),
    ],
    rows: ['Shop a', 'Shop b', 'Shop c'],
  },
  'a childless click changes the page for later selectors only': {
    site: () => MORE,
    selectors: [s('Text', 'last', 'li:last'), click('more*', 'li', '_root', { clickType: 'clickMore' }), ...ITEMS()],
    rows: ['a a', 'a b', 'a c'],
  },
  'a childless click is done on every page of a pagination': {
    site: ({ pathname }) =>
      app(
        list('hidden') +
          buttons(['Show', `show('at ${pathname}')`]) +
          (pathname === '/' ? '<a href="/2">Next</a>' : ''),
      ),
    selectors: [
      s('Pagination', 'p', 'a', '_root p', { paginationType: 'auto' }),
      click('show', 'ul', 'p'),
      ...ITEMS('p'),
    ],
    rows: ['at /', 'at /2'],
  },
  'a single Element click, and one in each item': {
    site: () =>
      app(`<p>…</p><a onclick="$('p').textContent='555'">Phone</a>
        <ul>${['x', 'y'].map((name) => `<li><b></b><button onclick="this.previousSibling.textContent='${name}'">Show</button>`).join('')}</ul>`),
    selectors: [
      click('phone', 'p', '_root', { clickElementSelector: 'a', discardInitialElements: true }),
      s('Text', 'number', '_parent_', 'phone'),
      s('Element', 'item*', 'li'),
      click('open', 'b', 'item'),
      NAME,
    ],
    rows: ['555 x', '555 y'],
  },
  'a Pagination under an Element click': {
    site: () =>
      app(
        `${list('a1') + buttons(['A', "at('a',1)"], ['B', "at('b',1)"])}<i onclick="n<2&&at(tab,n+1)">Next</i>`,
        "let tab='a',n=1;const at=(t,i)=>show((tab=t)+(n=i));",
      ),
    selectors: [
      click('tab*', 'body'),
      s('Pagination', 'p', 'i', 'tab p', { paginationType: 'clickMore' }),
      ...ITEMS('p'),
    ],
    rows: ['A a1', 'A a2', 'B b1', 'B b2'],
  },
  'an automatic Pagination finds that it must click': {
    site: () => MORE,
    selectors: [s('Pagination', 'p', 'button', '_root p', { paginationType: 'auto' }), ...ITEMS('p')],
    rows: ['a', 'b', 'c'],
  },
  'Element scroll on each page behind a paging link, up to its limit': {
    site: ({ pathname }) => (pathname === '/' ? `${feed('a')}<a href="/2">Next</a>` : feed('b')),
    selectors: [
      s('ElementScroll', 'item*', 'li', '_root next', { elementLimit: 4 }),
      NAME,
      s('Link', 'next', 'a', '_root next'),
    ],
    rows: [...numbered('a', 4), ...numbered('b', 4)],
  },
  'a childless scroll': {
    site: () => feed('a'),
    selectors: [s('ElementScroll', 'down*', 'li'), ...ITEMS()],
    rows: numbered('a', 5),
  },
  'each page of a clicked pagination is expanded, and keeps the first one’s heading': {
    site: () =>
      app(
        `<h1>First</h1>${list('a')}<u onclick="$('b').append('+')">More</u>${buttons(['1', "show('a')"], ['2', "$('h1').textContent='Second';show('b')"])}`,
      ),
    selectors: [
      s('Text', 'h', 'h1'),
      s('Pagination', 'p', 'button', '_root p', { paginationType: 'clickOnce' }),
      click('expand', 'ul', 'p', { clickElementSelector: 'u' }),
      ...ITEMS('p'),
    ],
    rows: ['First a+', 'First b+'],
  },
  'a value before the clicks through variants stays as it was': {
    site: () => app(list(9) + buttons(['S', 'show(10)'], ['M', 'show(11)'])),
    selectors: [s('Text', 'base', 'b'), click('item*', 'li', '_root', { discardInitialElements: 'discard' }), NAME],
    rows: ['9 10', '9 11'],
  },
  'a Popup link': {
    site: ({ pathname }) =>
      pathname === '/'
        ? app(buttons(['One', "window.open('/'+'p1')"], ['Two', "window.open('/'+'p2')"]))
        : `<h1>at ${pathname}</h1>`,
    selectors: [s('PopupLink', 'l*', 'button'), s('Text', 'h', 'h1', 'l')],
    rows: ['One /p1 at /p1', 'Two /p2 at /p2'],
  },
  'frames, shadow roots and what is visible': {
    site: ({ pathname }) =>
      pathname === '/in/'
        ? app('<a href="x">Late</a><ul></ul>', "setTimeout(() => show('framed'), 200)")
        : app(
            '<style>.off{display:none}</style><p class="off">Off</p><p>On</p><iframe src="/in/"></iframe><x-a></x-a>',
            "$('x-a').attachShadow({mode:'open'}).innerHTML='<u>deep</u>'",
          ),
    selectors: [
      s('Text', 'p', 'p:visible'),
      s('Text', 'f', 'iframe:iframe b'),
      s('Link', 'l', 'iframe:iframe a'),
      s('Text', 'u', 'x-a:shadow-root u'),
    ],
    rows: ['On framed Late /in/x deep'],
  },
  'the steps that set a site up': {
    site: () => app(`<input>${buttons(['Go', "show($('input').value)"])}<ul></ul>`),
    selectors: ITEMS(),
    websiteStateSetup: {
      enabled: true,
      performWhenNotFoundSelector: 'li',
      actions: [
        { type: 'textInput', selector: 'input', value: 'Oslo' },
        { type: 'click', selector: 'button' },
      ],
    },
    rows: ['Oslo'],
  },
  'a page type goes live when a later page needs it, or turns a fetch away': {
    site: ({ pathname }, { headers }) =>
      pathname === '/'
        ? headers['sec-fetch-mode'] === 'navigate'
          ? '<a href="/1">1</a><a href="/2">2</a>'
          : { status: 403, body: 'No' }
        : app(`<h1>${pathname}</h1><ul></ul>`, pathname === '/2' ? "show('late')" : ''),
    selectors: [s('Link', 'l*', 'a'), s('Text', 'h', 'h1', 'l'), s('Text', 'name', 'b', 'l')],
    rows: ['1 /1 /1 ', '2 /2 /2 late'],
  },
};
