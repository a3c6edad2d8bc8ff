import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cleaner } from '../../../lib/core/clean/cleaner';
import { parseNumber } from '../../../lib/core/clean/number';
import { inferColumnType } from '../../../lib/page/detect/columns/column-type';
import { READ_AT, VALUE_CASES } from '../support/value-cases';

test.for(VALUE_CASES)('$texts on a page in $lang, with $rules', async ({ rules, lang, texts, cells }) => {
  const cleaner = new Cleaner();
  const originals = texts.map((value) => ({ value, rules, origin: { lang, host: '', at: Date.parse(READ_AT) } }));
  const first = await cleaner.cleanColumn('v', originals);
  const cleaned = cleaner.notations.needsAnotherPass() ? await cleaner.cleanColumn('v', originals) : first;
  expect(cleaned.map(({ cell }) => cell)).toEqual(cells);
  const isCounted = (cell, i) => !!rules.type && cell === texts[i] && !/^[\d-]+T[\d:]+Z$/.test(cell);
  expect(cleaned.map(({ kept }) => kept !== undefined)).toEqual(cells.map(isCounted));
});

const LOCALES = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'en-IN', 'pt-BR', 'ru', 'sv', 'nl', 'ja');
const price = (amount, locale, currency) =>
  amount.toLocaleString(locale, { style: 'currency', currency, minimumFractionDigits: 0, maximumFractionDigits: 2 });

test('an amount as any of these languages writes it is read back', () => {
  fc.assert(
    fc.property(
      LOCALES,
      fc.integer({ min: -1e11, max: 1e11 }),
      fc.constantFrom(1, 100),
      (locale, n, by) => parseNumber(price(n / by, locale, 'EUR'), locale) === n / by,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('under a theme’s lang="en-US", a price is right or stays text', () => {
  const currencies = fc.constantFrom('EUR', 'USD', 'BRL', 'CHF', 'DKK', 'JPY', 'IDR', 'TRY', 'INR');
  fc.assert(
    fc.property(LOCALES, currencies, fc.integer({ min: 1000, max: 20_000 }), (locale, currency, n) => {
      expect([n, undefined]).toContain(parseNumber(price(n, locale, currency), 'en-US'));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.for([
  ['price', 'en-US', ['1.299 €', '899 €'], 'number'],
  ['price', 'en-US', ['€1.299', '€12,50'], 'number'],
  ['price', 'en-US', ['€1.299', '€1.499'], undefined],
  ['price', 'en', ['$19.99 M', '$24.99 M'], undefined],
  ['ratio', 'en', ['#DIV/0!', '#DIV/0!'], undefined],
  ['text', 'en', ['4006381333931', '4006381333948'], undefined],
  ['text', 'en', ['+4930123456', '+4940123456'], undefined],
  ['posted', 'en', ['07/03/2026', '25/03/2026'], 'date'],
  ['posted', 'en', ['a month ago', '2 days ago'], undefined],
])('a detected %s on a page in %s, with %j', ([name, lang, values, type]) =>
  expect(inferColumnType({ name }, values, lang).type).toBe(type),
);
