// A rule may decline a record, which the page then shows. It may never give another text than the page's.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learnColumn } from '../../../lib/page/site-data/column-rule';
import { leavesOf } from '../../../lib/page/site-data/records';

const VIEWS = {
  'labelled values, of which one may be missing': ({ sku, city, maker }) =>
    `SKU ${sku}\n${city ? `City ${city}\n` : ''}Maker ${maker}`,
  'a part that may be missing': ({ city, maker }) => [maker, city].filter(Boolean).join(', '),
  'another value in place of a missing one': ({ city, maker }) => city ?? maker,
  'a number in place of a missing value': ({ city, cents }) => city ?? `$${(cents / 100).toFixed(2)}`,
  'fixed words in place of a missing value': ({ city }) => city ?? 'Unknown',
};
const record = fc.record({
  sku: fc.integer({ min: 1000, max: 9999 }).map((n) => `K-${n}`),
  city: fc.constantFrom(null, 'Leeds', 'Porto', 'Lyon'),
  maker: fc.constantFrom('Hale', 'Roux', 'Okada'),
  cents: fc.constantFrom(150, 995, 1200),
});
const ruleFor = (records, view) =>
  learnColumn(
    records.map((each) => ({ leaves: leavesOf(each), text: view(each) })),
    'en',
  );

test.for(Object.keys(VIEWS))('one row with a blank is not copied to the next: %s', (name) => {
  const view = VIEWS[name];
  const filled = ['Leeds', 'Porto', 'Lyon'].map((city, i) => ({
    sku: `K-10${i}1`,
    city,
    maker: ['Hale', 'Roux', 'Okada'][i],
    cents: 150 + i,
  }));
  fc.assert(
    fc.property(fc.array(record, { minLength: 1, maxLength: 6 }), record, (more, next) => {
      const shown = [...filled, ...more.with(0, { ...more[0], city: null })];
      expect([undefined, view(next)]).toContain(ruleFor(shown, view)?.derive(leavesOf(next)));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('fixed words that two rows have shown stand in for a blank', () => {
  const shown = ['Leeds', null, 'Porto', null].map((city, id) => ({ id, city }));
  const rule = ruleFor(shown, VIEWS['fixed words in place of a missing value']);
  expect(rule.derive(leavesOf({ id: 9, city: null }))).toBe('Unknown');
});
