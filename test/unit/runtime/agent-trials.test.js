import { afterEach, describe, expect, test } from 'vitest';
import { auditRendered, showsLoaderAfter } from '../../../lib/runtime/content/agent/rendered-audit';
import { ScrollTrial } from '../../../lib/runtime/content/agent/scroll-trial';
import { TabTrial } from '../../../lib/runtime/content/agent/tab-trial';
import { summariseJson } from '../../../lib/runtime/main-world/summarise-body';

const host = document.createElement('main');
const show = (html) => {
  host.innerHTML = html;
  document.body.append(host);
};
const all = (selector) => [...host.querySelectorAll(selector)];
afterEach(() => host.remove());

describe('a trial scroll', () => {
  const row = (n) => `<p style="position: absolute; margin: 0; height: 50px; top: ${50 * n}px">Row ${n}</p>`;
  test.for([
    ['rows are added', [0, 1, 2, 3].map(row).join(''), true],
    ['rows are recycled', [2, 3, 4].map(row).join(''), true],
    ['a late value fills a row', [0, 1, 2].map(row).join('').replace('Row 2', 'Row 2, $5'), false],
    ['a row is copied', [0, 1, 2, 0].map(row).join(''), false],
  ])('%s', ([, after, hasNewItems]) => {
    show(
      `<div style="height: 100px; overflow: auto"><div style="position: relative; height: 500px">${[0, 1, 2].map(row).join('')}</div></div>`,
    );
    const [pane, list] = all('div');
    const trial = new ScrollTrial(() => all('p'));
    expect(trial.scrollTo('last-item')).toBe(true);
    list.innerHTML = after;
    expect(trial.hasNewItems()).toBe(hasNewItems);
    trial.restore();
    expect(pane.scrollTop).toBe(0);
  });
});

describe('a trial of another tab', () => {
  const table = (header, ...names) =>
    `<table><thead><tr><th>${header}</th><th>Town</th></tr></thead><tbody>${names.map((name) => `<tr><td>${name}</td><td>Ulm</td></tr>`).join('')}</tbody></table>`;
  const OPEN = table('Name', 'Anvil', 'Drill');

  function tryTabs(other, { selector = 'tbody tr', steps, tab = '<b role="tab" aria-controls="p1">Sold</b>' } = {}) {
    show(`<div role="tablist" id="states"><b role="tab" aria-controls="p0" aria-selected="true">Open</b>${tab}</div>
      <div role="tabpanel" id="p0">${OPEN}</div><div role="tabpanel" id="p1" hidden></div>`);
    for (const [n, each] of all('[role=tab]').entries())
      each.onclick = () => {
        for (const [i, panel] of all('[role=tabpanel]').entries())
          Object.assign(panel, { hidden: i !== n, innerHTML: i === n ? [OPEN, other][n] : '' });
      };
    const way = TabTrial.start(() => document, { steps, lists: [{ selector }] }, new Set())?.end();
    expect(all('#p0 tbody tr')).toHaveLength(2);
    return way;
  }

  test('other items of the same list are a way forward, with the step that reads every tab', () => {
    const way = tryTabs(table('Name', 'Saw'));
    expect(way).toEqual({
      kind: 'tabs',
      labels: ['Sold'],
      step: { do: 'click', selector: expect.any(String), each: 'tab' },
    });
    expect(all(way.step.selector)).toEqual(all('[role=tab]'));
  });

  test('a selector that is tied to one panel gets a replacement', () => {
    const { listSelector } = tryTabs(table('Name', 'Saw'), { selector: '#p0 tbody tr' });
    expect(all(listSelector)).toEqual(all('#p0 tbody tr'));
  });

  test.for([
    ['has only known items', table('Name', 'Drill'), {}],
    ['has another table', table('Carrier', 'Post'), {}],
    ['is a link to another page', table('Name', 'Saw'), { tab: '<a role="tab" href="/sold">Sold</a>' }],
    ['is chosen by a step', table('Name', 'Saw'), { steps: [{ do: 'click', selector: '[aria-controls=p0]' }] }],
  ])('a tab that %s is none', ([, other, options]) => {
    expect(tryTabs(other, options)).toBeUndefined();
  });
});

test.for([
  ['<p>Loading more…</p>', true],
  ['<div><div role="progressbar" style="height: 9px"></div></div>', true],
  ['<p style="display: none">Loading…</p>', false],
  ['<div class="loader" style="height: 1px"></div>', false],
  ['<p class="loader">That is all</p>', false],
])('%s after a list is a loader: %s', ([html, isLoader]) => {
  show(`<ul><li>Anvil</li></ul>${html}`);
  expect(showsLoaderAfter(all('li')[0])).toBe(isLoader);
});

test('a button is a way forward only while it is visible', () => {
  const next = { selector: '#more', by: 'click' };
  const evidence = { total: 9, forward: { kind: 'button', label: 'More', next } };
  show('<button id="more">More</button><button id="other">Other</button>');
  expect(auditRendered(document, { next }, evidence)).toEqual({ evidence, isOwnNext: true, isHidden: false });
  expect(auditRendered(document, { next: { ...next, selector: '#other' } }, evidence).isOwnNext).toBe(false);
  all('#more')[0].style.visibility = 'hidden';
  expect(auditRendered(document, { next }, evidence)).toEqual({ evidence: { total: 9 } });
});

test.for([
  [{ error: 'rate limited' }, { isError: true }],
  [{ results: [], errors: [{ message: 'Timeout' }] }, { isError: true }],
  [{ status: 'error', message: 'Try later' }, { isError: true }],
  [{ error: 'No more posts' }, {}],
  [{ error: 0, items: [] }, { isEmpty: true }],
  [{ errors: [{ message: 'No avatar' }], items: [1] }, { isEmpty: false }],
  [{ data: { posts: { nodes: [], pageInfo: { hasNextPage: true } } } }, { isEmpty: true, hasMore: true }],
  [[], { isEmpty: true }],
])('the body %j says %j', ([json, summary]) => {
  expect(summariseJson(json)).toEqual(summary);
});
