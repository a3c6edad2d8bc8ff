import { describe, expect, test } from 'vitest';
import { verdictOf } from '../../../lib/core/model/verdict';
import { recipeOf, runOn } from '../support/memory-run';
import { findingTexts } from '../support/memory-run.js';

const fields = (...names) => names.map((name) => ({ name, selector: `.${name}` }));
const value = (name, text) => `<p class="${name}">${text}</p>`;
const link = (path, name = 'to') => `<a class="${name}" href="${path}">go</a>`;
const item = (...parts) => `<li>${parts.join('')}</li>`;
const named = (...names) => names.map((name) => item(value('name', name))).join('');
const list = (more = {}) => ({ selector: 'li', fields: fields('name'), ...more });
const next = { selector: '.next' };
const rowsOf = async (...run) => (await runOn(...run)).rows;

describe('1: fields', () => {
  test('a miss is an empty cell, and an item with nothing is skipped and counted', async () => {
    const site = { '/': item(value('name', 'A')) + item('advert') + item(value('name', 'B'), value('price', '2')) };
    const { rows, run } = await runOn(site, recipeOf({ list: { lists: [list({ fields: fields('name', 'price') })] } }));
    expect(rows).toEqual([
      { name: 'A', price: null, at: '/' },
      { name: 'B', price: '2', at: '/' },
    ]);
    expect(run.progress.emptyItems).toBe(1);
  });
});

describe('2 and 5: joins', () => {
  const links = [
    { selector: '.to', to: 'product' },
    { selector: '.by', to: 'seller' },
  ];
  const recipe = recipeOf({
    list: { lists: [list({ links })] },
    product: { fields: fields('sku') },
    seller: { fields: fields('city') },
  });

  test('an item with two links is one row, and a shared page is fetched once', async () => {
    const site = {
      '/':
        item(value('name', 'A'), link('/a'), link('/s?utm_source=a', 'by')) +
        item(value('name', 'B'), link('/b'), link('/s#top', 'by')),
      '/a': value('sku', '1'),
      '/b': value('sku', '2'),
      '/s': value('city', 'Oslo'),
    };
    const { rows, asked } = await runOn(site, recipe);
    expect(rows).toEqual([
      { name: 'A', sku: '1', city: 'Oslo', at: '/a' },
      { name: 'B', sku: '2', city: 'Oslo', at: '/b' },
    ]);
    expect(asked.toSorted()).toEqual(['/', '/a', '/b', '/s']);
  });

  test('a redirect’s target counts as seen', async () => {
    const site = { '/': link('/old'), '/old': { movedTo: '/new' }, '/new': value('name', 'New') + link('/new') };
    const { rows, asked } = await runOn(
      site,
      recipeOf({ page: { fields: fields('name'), links: [{ selector: 'a', to: 'page' }] } }),
    );
    expect(rows).toEqual([
      { name: null, at: '/' },
      { name: 'New', at: '/new' },
    ]);
    expect(asked).toEqual(['/', '/old']);
  });
});

describe('3: branches', () => {
  test('siblings stack, and the deepest value that is not empty wins', async () => {
    const site = { '/': `<h1>Top</h1><ul>${named('A', 'B')}</ul><ol>${item(value('note', 'x'))}</ol>` };
    const page = {
      fields: [{ name: 'name', selector: 'h1' }],
      lists: [list({ selector: 'ul li' }), { selector: 'ol li', fields: fields('name', 'note') }],
    };
    expect(await rowsOf(site, recipeOf({ page }))).toEqual([
      { name: 'A', note: null, at: '/' },
      { name: 'B', note: null, at: '/' },
      { name: 'Top', note: 'x', at: '/' },
    ]);
  });
});

describe('4: nothing is lost', () => {
  const recipe = recipeOf({
    list: { lists: [list({ links: [{ selector: 'a', to: 'product' }] })], next },
    product: { lists: [{ selector: 'li', fields: fields('review') }] },
  });

  test('an item keeps its row when its link is missing, refused or failed, or its page has no items', async () => {
    const items = [
      ['A', link('/a')],
      ['B', ''],
      ['C', link('https://other.example/c')],
      ['D', link('/gone')],
    ];
    const { rows, run } = await runOn(
      {
        '/': items.map(([name, to]) => item(value('name', name), to)).join('') + link('/2', 'next'),
        '/a': '<ul></ul>',
      },
      recipe,
    );
    expect(rows).toEqual([
      { name: 'A', review: null, at: '/a' },
      { name: 'B', review: null, at: '/', error: 'No link to “product” was found' },
      {
        name: 'C',
        review: null,
        at: 'https://other.example/c',
        error: 'other.example is not one of the recipe’s sites: https://other.example/c',
      },
      { name: 'D', review: null, at: '/gone', error: 'HTTP 404: /gone' },
      { name: null, review: null, at: '/2', error: 'HTTP 404: /2' },
    ]);
    expect(run.progress).toMatchObject({ read: 2, failed: 2, refused: 1, otherSites: { 'other.example': 1 } });
    expect(verdictOf(run).label).toBe('Finished with gaps');
    expect(findingTexts(run)).toContain('2 pages failed.');
  });

  test('a start page that fails is a row', async () => {
    expect(await rowsOf({}, recipe)).toEqual([{ name: null, review: null, at: '/', error: 'HTTP 404: /' }]);
  });
});

describe('6: next', () => {
  const page = { fields: fields('shelf'), lists: [list()], next };
  const names = async (...run) => (await rowsOf(...run)).map((row) => row.name).join('');

  test('a later page takes the first page’s values, and the chain ends at a page already in it', async () => {
    const site = { '/': value('shelf', 'S') + named('A') + link('/2', 'next'), '/2': named('B') + link('/', 'next') };
    expect(await rowsOf(site, recipeOf({ page }))).toEqual([
      { shelf: 'S', name: 'A', at: '/' },
      { shelf: 'S', name: 'B', at: '/2' },
    ]);
  });

  test('start addresses whose chains meet share those pages', async () => {
    const site = { '/1': named('A') + link('/2', 'next'), '/2': named('B') + link('/3', 'next'), '/3': named('C') };
    expect(await names(site, recipeOf({ page }, { urls: ['/[1-3]'] }))).toBe('ABC');
  });

  const endless = (items) => (path) => {
    const n = Number(path.slice(1) || 1);
    return items(n) + link(`/${n + 1}`, 'next');
  };

  test('it ends when three pages only repeat earlier rows, also across a restart', async () => {
    const site = endless((n) => [named('A', 'B'), named('C', 'D')][n - 1] ?? named('D', 'A'));
    const { rows, asked } = await runOn(site, recipeOf({ page }), { cutAfter: [2] });
    expect(rows.map((row) => row.name).join('')).toBe('ABCD');
    expect(asked).toEqual(['/', '/2', '/3', '/4', '/5']);
  });

  test('a countdown in the items does not hide a repeat', async () => {
    const site = endless((n) =>
      ['first', 'second'].map((name) => item(value('name', `The ${name} item on page ${Math.min(n, 2)}`), n)).join(''),
    );
    expect((await runOn(site, recipeOf({ page }))).asked).toHaveLength(5);
  });

  test('different items whose picked values are equal are no repeat', async () => {
    const site = (path) =>
      ({ '/': 1, '/2': 2, '/3': 3 })[path] && endless((n) => item(value('name', 'In stock'), `Item ${n}`))(path);
    expect((await rowsOf(site, recipeOf({ page }))).filter((row) => row.name)).toHaveLength(3);
  });

  test('an empty page does not end it, but five in a row do', async () => {
    const site = endless((n) => ({ 1: named('A'), 4: named('B') })[n] ?? '');
    const { rows, asked } = await runOn(site, recipeOf({ page }));
    expect(rows.map((row) => row.name)).toEqual(['A', 'B']);
    expect(asked).toHaveLength(9);
  });
});

describe('7 and 8: back links', () => {
  const back = [{ selector: 'a', to: 'page', all: true }];

  test('with fields alone a site is one row a page, breadth first, without sign-out and nofollow links', async () => {
    const site = {
      '/': `${value('name', 'Home')}${link('/a')}${link('/b')}${link('/logout')}<a rel="nofollow" href="/n">n</a>${link('https://other.example/')}`,
      '/a': value('name', 'A') + link('/c') + link('/'),
      '/b': link('/c'),
      '/c': value('name', 'C'),
    };
    const { rows, asked, run } = await runOn(site, recipeOf({ page: { fields: fields('name'), links: back } }));
    expect(rows).toEqual([
      { name: 'Home', at: '/' },
      { name: 'A', at: '/a' },
      { name: null, at: '/b' },
      { name: 'C', at: '/c' },
    ]);
    expect(asked).toHaveLength(4);
    expect(run.progress.refused).toBe(0);
  });

  test('a hub gives no row, and its pages inherit what led into the cycle', async () => {
    const site = {
      '/': value('shop', 'S') + link('/hub'),
      '/hub': value('shelf', 'Hub') + link('/leaf'),
      '/leaf': named('A'),
    };
    const recipe = recipeOf({
      home: { fields: fields('shop'), links: [{ selector: 'a', to: 'page' }] },
      page: { fields: fields('shelf'), lists: [list()], links: back },
    });
    expect(await rowsOf(site, recipe)).toEqual([{ shop: 'S', shelf: null, name: 'A', at: '/leaf' }]);
    expect(await rowsOf({ ...site, '/leaf': '<ul></ul>' }, recipe)).toEqual([
      { shop: 'S', shelf: null, name: null, at: '/' },
    ]);
  });
});

describe('limits', () => {
  const site = (path) =>
    path.startsWith('/item')
      ? value('sku', path)
      : [1, 2, 3, 4].map((n) => item(value('name', path + n), link(`/item${path}${n}`))).join('') +
        link(`${path}x`, 'next');
  const pages = {
    list: { lists: [list({ links: [{ selector: 'a', to: 'item' }] })], next },
    item: { fields: fields('sku') },
  };

  test('a trial reads two pages and five items', async () => {
    const { rows, asked } = await runOn(site, recipeOf(pages), { trial: true });
    expect(rows.map((row) => row.sku)).toEqual(['/item/1', '/item/2', '/item/3', '/item/x1', '/item/x2']);
    expect(asked).toHaveLength(7);
  });

  test('maxPages holds, and a row says that its page was past it', async () => {
    const { rows, asked } = await runOn(site, recipeOf(pages, { crawl: { maxPages: 3 } }));
    expect(asked).toHaveLength(3);
    expect(rows[1].error).toBe('Not read, past the limit of 3 pages: /item/2');
  });

  test('next does not count towards maxDepth', async () => {
    const short = (path) => (path === '/xx' ? '<ul></ul>' : site(path));
    expect((await runOn(short, recipeOf(pages, { crawl: { maxDepth: 0 } }))).asked).toEqual(['/', '/x', '/xx']);
  });
});
