import { expect, test } from 'vitest';
import { columnSelectorsOf, cssOf, formulaOf, xpathOf } from '../../../lib/engine/export/column-selectors';
import { select } from '../../../lib/page/select/select';
import { toXPaths } from '../../../lib/page/select/to-xpath';
import { pythonPattern } from '../../../lib/recipe-io/scrapy/python';
import { recipeOf } from '../support/memory-run';
import { parsed } from '../support/parsed';

const page = parsed(`<main id="m" lang="en-GB">
  <div class="card sale" data-n="it's &quot;1&quot;"><h3><a href="/a.pdf">One</a></h3><p>Size: <b>M</b></p><p>Old</p><p></p></div><hr>
  <div class="card"><h3><a href="/B">Two\u00A0 words</a></h3><span><i>x</i></span></div>
  <div class="cards"><img src="c.png"></div>
  <table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table></main>`);
const main = page.querySelector('main');
const evaluated = (xpath, scope = page) => {
  const result = page.evaluate(xpath, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
};

test.for([
  ...[
    ':scope',
    '> div',
    '.card',
    'div.card.sale > p b',
    '.card + hr ~ div',
    'h3, i',
    `[data-n="it's \\"1\\""]`,
    'a[href$=".pdf"]',
  ],
  ...[
    'a[href^="/b" i]',
    ':scope[lang|=en]',
    '[class*=car]',
    'p:empty',
    'div:not(.sale, .cards)',
    'a:not(.sale > h3 a)',
    'div:has(> p b, i)',
  ],
  ...[
    ':is(h3, p):first-child',
    'p:nth-of-type(2)',
    'p:last-of-type',
    'p:nth-child(odd)',
    'div:nth-last-child(-n + 3)',
    'i:only-child',
  ],
  ...[
    'a:contains("Two words")',
    'div:eq(1) a',
    'p:gt(0)',
    'p:lt(-1)',
    'td:odd',
    'a:last',
    'div[class!=card]',
    'i || h3',
  ],
  ...['tr :column(2)', 'tr:has(td) :column("B")', '//p[b]/following-sibling::p'],
])('“%s” as XPath matches the same', (selector) => {
  const wanted = select(main, selector);
  expect(wanted.length).toBeGreaterThan(0);
  expect(toXPaths(selector).flatMap((paths) => evaluated(paths.join(' | '), main))).toEqual(wanted);
});

const recipe = recipeOf({
  list: {
    fields: [{ name: 'first', selector: 'h3' }],
    lists: [
      {
        selector: '.card, .cards',
        fields: [
          { name: 'note', selector: 'p' },
          { name: 'link', selector: 'h3', read: 'link' },
          { name: 'size', selector: `//p[starts-with(., "Size")]/b` },
          { name: 'cost', selector: 'p:kind(money)' },
        ],
      },
    ],
  },
});
const [first, list, note, link, size, cost] = columnSelectorsOf(recipe);

test('a rule is written from the page down, and what a language lacks is named', () => {
  const texts = (rule) => evaluated(xpathOf(rule)).map((node) => node.textContent);
  expect([first, note, link, size].map(texts)).toEqual([['One'], ['Size: M'], ['/a.pdf', '/B'], ['M']]);
  expect([cssOf(list), cssOf(note)]).toEqual(['.card, .cards', '.card p, .cards p']);
  expect(formulaOf(size, recipe)).toMatch(/^=IMPORTXML\("https:\/\/shop.example\/", ".*""Size"".*"\)$/);
  expect(() => cssOf(size)).toThrow('only XPath');
  expect(() => xpathOf(cost)).toThrow(':kind');
});

test.for([
  ['(?<=a: )(?<n>\\d+)', '(?<=a: )(?P<n>\\d+)'],
  ['(?<=\\+[*?]{2})x', '(?<=\\+[*?]{2})x'],
  ['(?<=a\\s*)x', undefined],
  ['[\\p{L}]', undefined],
])('the pattern %s for Python', ([pattern, ported]) => expect(pythonPattern(pattern)).toBe(ported));
