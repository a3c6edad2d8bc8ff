import { describe, expect, test } from 'vitest';
import { actionsNamedBy } from '../../../lib/core/recipe/actions';
import { actionOfAddress } from '../../../lib/core/url/actions';
import { detect } from '../../../lib/page/detect/detect';
import { withDomCache } from '../../../lib/page/dom/dom-cache';
import { extract } from '../../../lib/page/extract/extract';
import { proposeOpenEachItem } from '../../../lib/page/propose/links';
import { proposePick as proposeClick } from '../../../lib/page/propose/propose-pick';
import { fingerprintPage } from '../../../lib/page/repair/fingerprint-page';
import { proposeRepair } from '../../../lib/page/repair/propose-repair';
import { accountActionOfClick } from '../../../lib/page/values/account-action';
import { each } from '../../sites/html.js';
import { CUSTOMERS, invoiceList, NUMBERS, to } from '../../sites/ledger.js';
import { detected } from '../support/detected';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';
import { parsed } from '../support/parsed';

const LIST = `${ORIGIN}/invoices`;
const own = (n) => `/invoices/${n}`;
/** These Finnish and Welsh words are in no list of Gleaner's. */
const UNKNOWN = (n) => `${to(`/invoices/${n}/arkistoi`, 'Arkistoi')} ${to(`/dileu/${n}`, 'Dileu')}`;

function contextOf(html, aim = 'column') {
  const document = parsed(html);
  return {
    document,
    url: LIST,
    page: detect(document, LIST).page,
    aim: { at: aim },
    columnNames: [],
    pageTypeNames: ['start'],
  };
}

/** What "Open each item" would open on the page, and what the offered table has in its link column. */
async function chosenOn(html) {
  const context = contextOf(html);
  const { edit, clickToResolve: scripted } = withDomCache(() => proposeOpenEachItem(context)) ?? {};
  const links = edit ? extract(context.document, edit.page, LIST).lists[0].flatMap(({ links: [found] }) => found) : [];
  const { rows } = await detected(html, LIST);
  const addresses = rows
    .flatMap(Object.values)
    .filter((value) => String(value).startsWith(ORIGIN) && !value.endsWith('.png'));
  const path = (url) => url.replace(ORIGIN, '');
  return { opened: links.map(({ url }) => path(url)), offered: addresses.map(path), clicks: !!scripted };
}

describe('the link that is chosen for the person', () => {
  test.for([
    [
      'a number before two actions',
      (n) => [to(own(n), `INV-${n}`), `${to(`${own(n)}/archive`, 'Archive')} ${to(`${own(n)}/delete`, 'Delete')}`],
    ],
    ['a number before actions in unknown words', (n) => [to(own(n), `INV-${n}`), UNKNOWN(n)]],
    [
      'View after a longer action',
      (n) => [`INV-${n}`, `${to(`${own(n)}/cancel`, 'Cancel invoice')} ${to(own(n), 'View')}`],
    ],
    ['an unknown word for View, by its address', (n) => [`INV-${n}`, `${UNKNOWN(n)} ${to(own(n), 'Näytä')}`]],
    [
      'a title that follows a pattern',
      (n, i) => [
        `${i + 1} May`,
        to(own(n), `Amend the whole section ${n * 3} on ${['parking', 'dogs', 'noise', 'stalls'][i % 4]}`),
      ],
    ],
    [
      'an icon, by its address',
      (n) => [`INV-${n}`, to(`${own(n)}/x`, '<i class="a"></i>') + to(own(n), '<i class="b"></i>')],
    ],
    [
      'View, although the customer’s name is a link',
      (n, i) => [`INV-${n}`, to(own(n), 'View'), to(`/customers/${i}`, CUSTOMERS[i])],
    ],
    [
      'View, although Delete has the same address',
      (n) => [`INV-${n}`, to(own(n), 'Poista se', 'data-method="delete"') + to(own(n), 'View')],
    ],
  ])('is the item’s own: %s', async ([, cells]) => {
    const paths = NUMBERS.map(own);
    expect(await chosenOn(invoiceList(cells))).toEqual({ opened: paths, offered: paths, clicks: false });
  });

  test.for([
    ['known actions', (n) => `${to(`${own(n)}/archive`, 'Archive')} ${to(`${own(n)}/delete`, 'Delete')}`],
    ['actions in unknown words', UNKNOWN],
    ['an opaque address', (n) => to(`/invoices?a=7&x=${n}`, 'Arkistoi')],
    ['an action that repeats the number', (n) => to(`/a/${n}`, `Arkistoi INV-${n}`)],
    ['an action that repeats the name', (n, i) => to(`/a/${n}`, `Arkistoi ${CUSTOMERS[i]} Ltd`)],
    ['an icon with a label of its own', (n) => to(`/a/${n}`, `<i></i><span class="sr-only">Arkistoi INV-${n}</span>`)],
    ['an action with a number of its own', (n) => to(`/a/${n * 3}`, `Arkistoi lasku ${n * 3}`)],
    ['an action with a part of the name', (n, i) => to(`/a/${n}`, `Arkistoi ${CUSTOMERS[i]}`)],
    ['an action that is joined to the name', (n, i) => to(`/a/${n}`, `移除${CUSTOMERS[i]}`)],
    [
      'an icon whose label has a number',
      (n) => to(`/u.php?x=${n + 9}`, '<svg></svg>', `title="Dileu cofnod ${n + 9}"`),
    ],
    ['an action with a date', (n, i) => to(`/a/${n}`, `Renew until ${i + 1} ${['March', 'May', 'June'][i % 3]} 2027`)],
    [
      'an icon whose label has the name',
      (n, i) => to(`/a/${n}`, '<svg></svg>', `aria-label="Siirrä ${CUSTOMERS[i].toUpperCase()}n viesti"`),
    ],
    ['a date that does something', (n, i) => to(`/torkku/${n}`, `<time>${i + 1} March</time>`)],
    ['a verb that is also a noun', (n) => to(`${own(n)}/post`, 'Post')],
    ['a switch', (n) => to(`${own(n)}/${n % 3 ? 'avaa' : 'sulje'}`, n % 3 ? 'Avaa' : 'Sulje')],
    ['a count of likes', (n) => to(`/t/${n}`, `${n * 7} tykkäystä`)],
    ['a picture of a bin', (n) => to(`/a/${n}`, '<img src="/bin.png" width="16">')],
    ['a button', () => '<button onclick="act()">Arkistoi</button>'],
  ])('is none where a row has only %s', async ([, last]) => {
    const html = invoiceList((n, i) => [`INV-${n}`, last(n, i)]);
    expect(await chosenOn(html)).toEqual({ opened: [], offered: [], clicks: false });
  });

  test('is not the title, where a click on that ticks the item off', async () => {
    const tasks = (href) =>
      `<a href="/logout">Kirjaudu ulos</a><main><h1>Tasks</h1><ul>${each(CUSTOMERS, (name, i) => `<li><b>${to(href(i + 1), `Call ${name} about the order`)}</b> <i>${i + 1} May 2026</i></li>`)}</ul></main>`;
    for (const href of [(n) => `/tasks/${n}/valmis`, (n) => `/tasks?toggle=${n}`])
      expect(await chosenOn(tasks(href))).toMatchObject({ opened: [], offered: [] });
    expect((await chosenOn(tasks((n) => `/tasks/${n}/change/`))).opened).toHaveLength(CUSTOMERS.length);
  });

  test.for([
    [
      'a title that goes on after its number',
      (n, name) => `<h3>${to(`/hotels/${n}/rooms`, `${name} Inn`)}</h3>${to(`/book?h=${n}`, `Book ${name} now`)}`,
      '/hotels/101/rooms',
    ],
    [
      'a title among which one is like an action',
      (n, name) => `<h3>${to(`/t/${n === 104 ? 'delete-account' : name}/${n}`, `About ${name}`)}</h3>`,
      '/t/Alder/101',
    ],
    [
      'a code that is not in the address',
      (n, name) =>
        `<b>${name}</b> ${to(`/case.aspx?k=${n * 7}`, `CV-2026-0${n}`)} ${to(`/w.aspx?k=${n}`, `Watch ${name}`)}`,
      '/case.aspx?k=707',
    ],
    [
      '“View property”',
      (n, name) => `<h3>${name} House</h3>${to(`/lets/north/${n}`, 'View property')}`,
      '/lets/north/101',
    ],
    [
      'a link that is stretched over its card',
      (n, name) => `${to(`/expose/${n}`, '', `aria-label="${name} House"`)}<h3>${name} House</h3>`,
      '/expose/101',
    ],
  ])('is still %s', async ([, card, first]) => {
    const html = `<main><h1>Places</h1>${each(NUMBERS, (n, i) => `<div class="card">${card(n, CUSTOMERS[i])}<p>£${n}.00</p></div>`)}</main>`;
    const { opened } = await chosenOn(html);
    expect([opened[0], opened.length]).toEqual([first, NUMBERS.length]);
  });

  test('never stands in for a missing one, on this page or a later one', async () => {
    const rows = (lacking) =>
      invoiceList((n) => [`INV-${n}`, `${n === lacking ? '' : to(own(n), 'Näytä')} ${UNKNOWN(n)}`]);
    const rest = NUMBERS.filter((n) => n !== 103).map(own);
    expect((await chosenOn(rows(103))).opened).toEqual(rest);
    const { page } = withDomCache(() => proposeOpenEachItem(contextOf(rows()))).edit;
    const later = extract(parsed(rows(103)), page, LIST).lists[0].flatMap(({ links: [found] }) => found);
    expect(later.map(({ url }) => url)).toEqual(rest.map((path) => ORIGIN + path));
  });

  test('is clicked only where the markup says that it leads to a page', async () => {
    const cards = (more) =>
      `<main><h1>Tasks</h1>${each(CUSTOMERS, (name, i) => `<div class="task" ${more(i)}><h3>Call ${name}</h3><p>${i + 1} May 2026</p></div>`)}</main>`;
    const ways = [
      () => 'onclick="tick(this)"',
      (i) => `data-href="/tasks/${i}/delete"`,
      (i) => `data-href="/tasks/${i}"`,
      () => 'role="link"',
    ];
    const chosen = await Promise.all(ways.map((more) => chosenOn(cards(more))));
    expect(chosen.map(({ clicks }) => clicks)).toEqual([false, false, true, true]);
  });

  test('comes with the item’s other links, but none that looks like an action', () => {
    const html = invoiceList((n, i) => [
      to(own(n), `INV-${n}`),
      to(`${own(n)}/delete`, 'Delete') + to(`${own(n)}/history`, 'History'),
      to(`/customers/${i}`, CUSTOMERS[i]),
    ]);
    const { opens } = withDomCache(() => proposeOpenEachItem(contextOf(html))).edit;
    expect(opens.choices.map(({ label }) => label)).toEqual(['INV-101', 'Alder', 'History']);
  });

  test('is not repaired into an action when the item’s own link is gone', () => {
    const before = parsed(invoiceList((n) => [`INV-${n}`, to(own(n), 'Näytä', 'class="view"')]));
    const page = {
      lists: [
        {
          selector: 'tbody tr',
          fields: [{ name: 'number', selector: 'td' }],
          links: [{ selector: '.view', to: 'item' }],
        },
      ],
    };
    const repaired = (last) =>
      proposeRepair(parsed(invoiceList((n) => [`INV-${n}`, last(n)])), page, fingerprintPage(before, page, LIST), LIST)
        .repairs[0].samples;
    expect(repaired((n) => to(own(n), 'Näytä', 'class="show"'))[0]).toBe(ORIGIN + own(101));
    expect(repaired((n) => to(`/invoices/${n}?tila=0`, 'Poisto', 'class="show"'))).toEqual([]);
  });
});

describe('a guessed Next', () => {
  const plain = (n) => [to(own(n), `INV-${n}`), ''];
  test.for([
    [
      'each row’s Forward',
      invoiceList((n, i) => [to(own(n), `INV-${n}`), to(`/invoices?p=${i + 2}`, 'Weiter', 'class="forward"')]),
    ],
    [
      'the Next of a checkout',
      invoiceList(
        plain,
        '<form method="post" action="/pagar" class="page-form"><button class="next btn-pagar">Next</button></form>',
      ),
    ],
    ['a lone one in an account', invoiceList(plain, `<button class="next">Next</button>${to('/logout', 'Sign out')}`)],
    [
      'one that also approves',
      invoiceList(plain, '<div class="pager"><button class="next">Hyväksy and next</button></div>'),
    ],
    [
      'one that asks “Are you sure?”',
      invoiceList(plain, to('/invoices?page=2', 'Next', 'rel="next" data-confirm="Sure?"')),
    ],
    ['one with an action’s address', invoiceList(plain, to('/invoices/7/approve', 'Next', 'rel="next"'))],
  ])('is not %s', async ([, html]) => expect((await detected(html, LIST)).page.next).toBeUndefined());

  test('can still be a pager’s button that posts a form', async () => {
    const form =
      '<form method="post"><input type="hidden" name="page" value="2"><button class="next">Next</button></form>';
    expect((await detected(invoiceList(plain, form), LIST)).page.next.by).toBe('click');
  });
});

describe('what looks like an action', () => {
  test.for([
    ['/invoices/7/archive', 'archive'],
    ['/invoices/7/delete/', 'delete'],
    ['/rechnung/7/l%C3%B6schen', 'delete'],
    ['/delete/7', 'delete'],
    ['/invoices/7/delete/confirmed', 'delete'],
    ['/list?del=7', 'delete'],
    ['/cart.php?add=7', 'add to cart'],
    ['/deleteInvoice.php?id=7', 'delete'],
    ['/index.php?action=delete&title=Home', 'delete'],
    ['/post.php?post=7&action=trash', 'delete'],
    ['/list?cancel=7', 'cancel'],
    ['/#/orders/7/approve', 'approve'],
    ['/shop?add-to-cart=7', 'add to cart'],
    ['/cart/add?id=7', 'add to cart'],
    ['/users/sign_out', 'sign out'],
    ['/archive/7'],
    ['/blog/cancel-culture/101'],
    ['/blog/12/archive?page=2'],
    ['/news.php?mode=archive&page=2'],
    ['/admin/refund?page=2'],
    ['/hotel/7?free_cancel=1'],
    ['/search?q=a&_csrf=x1'],
    ['/news/2019/05/archive'],
    ['/blog/2020/delete-facebook'],
    ['/questions/7/how-to-delete-a-row'],
    ['/docs/Map/delete'],
    ['/docs/3.11/delete'],
    ['/commands/unsubscribe'],
    ['/songs/7/like'],
    ['/search?q=delete&page=2'],
    ['/watch?v=7'],
    ['/admin/grant/7/change/'],
  ])('by its address: %s', ([path, action]) => expect(actionOfAddress(ORIGIN + path)).toBe(action));

  test.for([
    ['/help/delete-account'],
    ['/help/delete-account?id=7', 'delete'],
    ['/help/delete-account.php', 'delete'],
    ['/settings/delete-account', 'delete'],
  ])('by an address that nobody chose: %s', ([path, action]) =>
    expect(actionOfAddress(ORIGIN + path, true)).toBe(action),
  );

  test.for([
    ['<a href="/x?a=4">Delete</a>', 'delete'],
    ['<a href="/x/1">Rechnung stornieren</a><a href="/x/2">Rechnung stornieren</a>', 'cancel'],
    ['<a href="/p/1/star">☆</a><a href="/p/2/star">☆</a>', 'vote'],
    ['<a href="/x/1" onclick="return confirm(1)">Dileu</a>', 'change'],
    ['<a href="/x/1"><i class="fa fa-trash"></i></a>', 'delete'],
    ['<form action="/x/1/delete" method="post"><button>OK</button></form>', 'delete'],
    ['<a href="/delete-invoice/7">OK</a><a href="/delete-invoice/8">OK</a>', 'delete'],
    ['<a href="/a.php?x=7&_wpnonce=a1">Dileu</a><a href="/a.php?x=8&_wpnonce=b2">Dileu</a>', 'change'],
    ['<a href="/x/1">Delete this invoice</a><a href="/x/2">Delete this invoice</a>', 'delete'],
    ['<a href="/x/1">Move to trash</a>', 'delete'],
    ['<button>Delete all messages</button>', 'delete'],
    ['<button>Place order</button>', 'order'],
    [each(['logout', 'lamps', 'jugs'], (name, i) => `<h3><a href="/questions/${i}/${name}">${name}</a></h3>`)],
    ['<h4><a href="/logout">Sign out</a></h4>', 'sign out'],
    ['<a href="/archive/2019">Archive 2019</a><a href="/archive/2020">Archive 2020</a>'],
    ['<a href="/archive">Archive</a><a href="/archive/">Archive</a>'],
    ['<a href="/docs/delete">Delete</a>'],
    ['<button>Ablehnen</button><button>Ablehnen</button>'],
    ['<a href="/songs/1/like">Like</a><a href="/songs/2/love">Love</a>'],
    ['<h2><a href="/films/1">Delete</a></h2>'],
    ['<a href="/archive">Archive</a><a href="/archive">Archive</a>'],
    ['<button>Accept</button><button>Accept</button>'],
    ['<button>Toggle row</button><button>Toggle row</button>'],
  ])('by its words or markup: %s', ([html, action]) =>
    expect(accountActionOfClick(parsed(html).querySelector('a, button'), ORIGIN)).toBe(action),
  );

  test('is asked about when the person points at it', () => {
    const context = contextOf(
      invoiceList((n) => [`INV-${n}`, to(`${own(n)}/archive`, 'Archive')]),
      'link',
    );
    const link = context.document.querySelector('a');
    const asked = ['link', 'next'].map((at) => proposeClick(link, { ...context, aim: { at } }).action);
    expect(asked).toEqual(['archive', 'archive']);
  });

  test('is named before a recipe is imported', () => {
    const links = [
      { selector: 'td a.delete', to: 'list' },
      { selector: '.archive a:not(.unsubscribe)', to: 'list' },
      { selector: 'td', address: '/invoices/{}/approve', to: 'list' },
    ];
    expect(actionsNamedBy(recipeOf({ list: { links } }, { urls: ['/invoices/[1-9]/cancel'] }))).toEqual([
      'cancel',
      'approve',
      'delete',
    ]);
  });
});

describe('a run', () => {
  const list = invoiceList((n) => [`INV-${n}`, to(`${own(n)}/archive`, 'Archive') + to(`/x?n=${n}`, 'Delete')]);
  const site = (path) => (path === '/invoices' ? list : '<h1>Done</h1>');
  const done = { fields: [{ name: 'said', selector: 'h1' }] };
  const inRows = (scope) => ({
    list: { lists: [{ selector: 'tbody tr', fields: [{ name: 'number', selector: 'td' }], ...scope }] },
    done,
  });
  const run = (pages, options, urls = ['/invoices']) => runOn(site, recipeOf(pages, { urls }), options);
  const everyLink = inRows({ links: [{ selector: 'a', to: 'done', all: true }] });

  test.for([
    ['a link', everyLink, { archive: 6, delete: 6 }],
    [
      'a built address',
      inRows({ links: [{ selector: 'td', address: '/invoices/{}/cancel', to: 'done' }] }),
      { cancel: 6 },
    ],
    ['a Next', { list: { ...done, next: { selector: 'a + a', all: true } } }, { delete: 6 }],
    [
      'a file that only its words give away',
      inRows({ fields: [{ name: 'file', selector: 'a + a', read: 'link', save: true }] }),
      { delete: 6 },
    ],
    ['a file', inRows({ fields: [{ name: 'file', selector: 'a', read: 'link', save: true }] }), { archive: 6 }],
  ])('requests no action that is %s, and says so', async ([, pages, actions]) => {
    const { asked, rows, run: ended } = await run(pages);
    expect([asked, ended.progress.actions]).toEqual([['/invoices'], actions]);
    expect(rows.at(-1).error).toContain('looks like an action');
  });

  test('requests none that is a start address', async () => {
    expect((await run({ done }, {}, ['/invoices/[1-3]/delete', '/invoices'])).asked).toEqual(['/invoices']);
  });

  test('requests those that the person has said yes to, and no others', async () => {
    const { asked } = await run(everyLink, { allowedActions: ['archive'] });
    expect(asked).toEqual(['/invoices', ...NUMBERS.map((n) => `${own(n)}/archive`)]);
  });

  test('that follows every link passes them by', async () => {
    const pages = { page: { ...done, links: [{ selector: 'a', to: 'page', all: true }] } };
    const { asked, run: ended } = await run(pages, { allowedActions: ['archive'] });
    expect([asked, ended.table.shunned]).toEqual([['/invoices'], { action: 12 }]);
  });
});
