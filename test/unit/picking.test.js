import fc from 'fast-check';
import { expect, test } from 'vitest';
import { propose } from '../../lib/builder/propose';
import { extract } from '../../lib/extract/extract';
import { fieldsIn } from '../../lib/recipe/scopes';
import { parsed } from './parsed';

const url = 'https://shop.example/';
const times = (n, write) => Array.from({ length: n }, (_, i) => write(i)).join('');

/** The page type that these clicks make. Each is [selector, nth]. */
function clicked(html, clicks, more = {}) {
  const document = parsed(html);
  const targets = clicks.map(([selector, nth = 0]) => document.querySelectorAll(selector)[nth]);
  return targets.reduce((page, target) => {
    const names = fieldsIn(page).map(({ name }) => name);
    return propose(target, {
      document,
      url,
      page,
      names,
      types: [],
      aim: { at: 'column' },
      anchor: targets[0],
      ...more,
    }).edit.page;
  }, {});
}
const rowsOf = (html, page) => extract(parsed(html), page, url).lists[0].map((item) => item.fields);

test('selectors outlast a redeploy that changes hashed and utility classes', () => {
  const shop = (hash, pad) =>
    `<div class="css-${hash}">${times(4, (i) => `<div class="${pad} Card_root__${hash}"><b class="sc-${hash}" data-testid="name">Item ${i}</b><span class="${pad} css-9${hash} cost">$${i}</span></div>`)}</div>`;
  const page = clicked(shop('a1B2c', 'p-2'), [['b'], ['span']]);
  expect(JSON.stringify(page)).not.toMatch(/a1B2c|p-2|nth/);
  expect(rowsOf(shop('Zx9Qw', 'px-4'), page)).toEqual([0, 1, 2, 3].map((i) => [`Item ${i}`, `$${i}`]));
});

test.for([
  ['a table', (label, value) => `<tr><th>${label}</th><td class="v">${value}</td></tr>`, 'table'],
  ['a definition list', (label, value) => `<dt>${label}</dt><dd class="v">${value}</dd>`, 'dl'],
  ['captioned lines', (label, value) => `<li><span>${label}:</span> <span class="v">${value}</span></li>`, 'ul'],
])('a value in %s is found by its label', ([, line, tag]) => {
  const facts = (...pairs) => `<h1>Mug</h1><${tag}>${pairs.map((pair) => line(...pair)).join('')}</${tag}>`;
  const page = clicked(facts(['Colour', 'Blue'], ['Weight', '300 g'], ['Made in', 'Stoke']), [['.v', 1]], {
    opened: true,
  });
  const read = (html) => extract(parsed(html), page, url).fields;
  expect(page.fields[0].name).toBe('Weight');
  expect(read(facts(['Shipping Weight', '1 kg'], ['Size', 'L'], ['Weight', '450 g']))).toEqual(['450 g']);
  expect(read(facts(['Colour', 'Red'], ['Size', 'L']))).toEqual([null]);
});

test('a struck-out price is not the price', () => {
  const html = times(
    4,
    (i) =>
      `<div class="card"><h3>Item ${i}</h3>${i % 2 ? '<del><span class="amount">$99</span></del>' : ''}<span class="amount">$${i}</span></div>`,
  );
  expect(rowsOf(html, clicked(html, [['h3'], ['.amount']])).map((row) => row[1])).toEqual(['$0', '$1', '$2', '$3']);
});

test('a list split over sections of different depth is one list', () => {
  const story = (i) =>
    `<article class="story"><img src="/${i}.jpg"><h2>Story ${i}</h2><time>May ${i + 1}</time><p>Text</p></article>`;
  const html = `<div class="band"><div><section>${times(3, story)}</section></div></div>${times(2, (n) => `<div class="band"><div>${times(3, (i) => story(3 + 3 * n + i))}</div></div>`)}`;
  expect(rowsOf(html, clicked(html, [['h2']]))).toHaveLength(9);
});

test('whatever the cards lack, each value stays in its own row', () => {
  const card = fc.record({ price: fc.boolean(), note: fc.boolean(), badge: fc.boolean() });
  const property = fc.property(
    fc.array(card, { minLength: 3, maxLength: 9 }),
    fc.boolean(),
    fc.nat(),
    (drawn, wrapped, start) => {
      const cards = drawn.toSpliced(start % drawn.length, 0, { price: true, note: true });
      const inner = ({ price, note, badge }, i) =>
        `${badge ? '<span class="badge">New</span>' : ''}<h3><a href="/${i}">Thing ${i}</a></h3>${price ? `<span class="cost">$${i}.00</span>` : ''}${note ? `<span class="note">Note ${i}</span>` : ''}`;
      const html = `<ul>${cards.map((each, i) => `<li>${wrapped ? `<div class="body">${inner(each, i)}</div>` : inner(each, i)}</li>`).join('')}</ul>`;
      const page = clicked(html, [['h3 a', start % cards.length], ['.cost'], ['.note']]);
      expect(rowsOf(html, page)).toEqual(
        cards.map(({ price, note }, i) => [`Thing ${i}`, price ? `$${i}.00` : null, note ? `Note ${i}` : null]),
      );
    },
  );
  fc.assert(property, { seed: 7, numRuns: 200 });
});
