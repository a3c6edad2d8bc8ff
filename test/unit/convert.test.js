import { expect, test } from 'vitest';
import { convert } from '../../lib/rows/convert';

test.for([
  ['$1,299.50', '', 1299.5],
  ['1.299,00 €', 'de', 1299],
  ['1 299,5', 'fr', 1299.5],
  ['−0.50', 'en', -0.5],
  ['1,299', 'en', 1299],
  ['1,299', 'de_DE', 1.299],
  ['12 left', 'not a language!', 12],
])('the number in “%s” (%s) is %d', ([text, lang, cell]) => {
  expect(convert(text, 'number', lang)).toEqual({ cell, unconverted: false });
});

test.for([
  ['3. März 2026', 'de', '2026-03-03'],
  ['March 7th, 2026', '', '2026-03-07'],
  ['07/03/2026', 'en-GB', '2026-03-07'],
  ['07/03/2026', 'en-US', '2026-07-03'],
  ['2026年3月7日', 'zh', '2026-03-07'],
  ['2026-03-07T10:00:00Z', '', '2026-03-07T10:00:00Z'],
])('the date in “%s” (%s) is %s', ([text, lang, cell]) => {
  expect(convert(text, 'date', lang)).toEqual({ cell, unconverted: false });
});

test.for([
  ['number', '1,299'],
  ['number', '10 - 20'],
  ['number', '00123'],
  ['number', '1.2k'],
  ['number', '12345678901234567890'],
  ['number', 'Sold out'],
  ['date', '07/03/2026'],
  ['date', '31.02.2026'],
  ['date', '3–5 March 2026'],
])('as a %s, “%s” is not guessed at', ([type, text]) => {
  expect(convert(text, type, '')).toEqual({ cell: text, unconverted: true });
});
