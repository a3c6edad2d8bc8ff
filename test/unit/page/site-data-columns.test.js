import { expect, test } from 'vitest';
import { learnListRows } from '../../../lib/page/site-data/list-model';

const DAY_MS = 86_400_000;
const rowOf = (...fields) => ({ fields, lists: [], links: [] });

function randomOf(seed) {
  let state = seed * 7919;
  return (n) => {
    state = (state * 48271) % 2147483647;
    return state % n;
  };
}

/** The first records are alike in ways that later ones are not. */
function recordOf(random, i, isEarly) {
  const pick = (...choices) => choices[random(choices.length)];
  const any = (early, ...later) => (isEarly || random(2) ? early : pick(...later));
  const word = () =>
    `${pick('Oak', 'Clay', 'Wool', 'Flint', 'Amber')}${pick('a', 'o', 'um', 'is')}${pick('n', 'r', 't', 'x', 'l', 'k')}`;
  const cents = any(1011 + random(800) * 10, 0, -1250, 1200, 123_456, 12_345_678, 1005 + random(50) * 10);
  const name = any(word(), `${word()} mug`, 'Café & Co', `${word()} with a long name`, `${word()}'s`);
  const low = 10 + random(40);
  return {
    id: any(i + 1, i + 5),
    code: { id: any(100 + random(800), 7, 42) },
    name,
    title: any(name, word()),
    cents,
    sale: any(cents, cents - 100, null),
    amount: (cents / 100).toFixed(2),
    views: any(10_000 + random(80_000), 1, 1234, 123_456, 2_000_000),
    reviews: any(5 + random(15), 0, 1, 2, 22, 150),
    rating: any(random(4) + 1.6 + random(4) / 10, 2.5, 3.2, 4),
    prices: any([low, low + 5], [low + 9, low]),
    at: new Date(
      any(Date.UTC(2024, 0, 1 + random(40)), Date.UTC(2024, 6, 1 + random(40)), Date.now() - DAY_MS) + random(DAY_MS),
    ).toISOString(),
  };
}

const timeIn =
  (timeZone) =>
  ({ at }) =>
    new Date(at).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone });
const POLISH = { one: 'opinia', few: 'opinie', many: 'opinii' };
const FORMATTERS = {
  'one of two equal keys': ({ title }) => title,
  'a sale price': ({ sale, cents }) => `$${((sale ?? cents) / 100).toFixed(2)}`,
  'a currency': ({ cents }) => (cents / 100).toLocaleString('en', { style: 'currency', currency: 'USD' }),
  'whole amounts without decimals': ({ cents }) => (cents / 100).toFixed(cents % 100 ? 2 : 0),
  'an amount that comes as a text': ({ amount }) =>
    Number(amount) ? `$${Number(amount).toLocaleString('en', { minimumFractionDigits: 2 })}` : 'Free',
  'Indian groups': ({ views }) => views.toLocaleString('en-IN'),
  'Spanish groups': ({ views }) => views.toLocaleString('es'),
  'a short form for large numbers': ({ views }) => (views < 1e5 ? String(views) : `${Math.round(views / 1000)}k`),
  'a capped count': ({ reviews }) => (reviews > 99 ? '99+' : String(reviews)),
  'a Polish plural': ({ reviews }) => `${reviews} ${POLISH[new Intl.PluralRules('pl').select(reviews)]}`,
  'rounding up': ({ rating }) => String(Math.ceil(rating)),
  'rounding to even': ({ rating }) =>
    rating.toLocaleString('en', { maximumFractionDigits: 0, roundingMode: 'halfEven' }),
  'a padded id': ({ code }) => `#${String(code.id).padStart(3, '0')}`,
  'a row number': (_, index) => String(index + 1),
  'an id': ({ id }) => String(id),
  'the lowest price': ({ prices }) => `from $${Math.min(...prices)}`,
  'title case': ({ name }) => name.replace(/(^| )./g, (first) => first.toUpperCase()),
  'a slug': ({ name }) => `/p/${name.toLowerCase().replace(/[^a-z]+/g, '-')}`,
  'a cut text': ({ name }) => (name.length > 20 ? `${name.slice(0, 20)}…` : name),
  'a time in London': timeIn('Europe/London'),
  'a time in UTC': timeIn('UTC'),
  'a recent day in words': ({ at }) => (Date.now() - Date.parse(at) < 2 * DAY_MS ? 'Yesterday' : at.slice(0, 10)),
};

test.for(Object.entries(FORMATTERS))('%s is derived as the page shows it, or not at all', ([, show]) => {
  let derived = 0;
  for (let seed = 1; seed <= 6; seed++) {
    const random = randomOf(seed);
    const shownCount = seed % 2 ? 3 : 12;
    const all = Array.from({ length: 70 }, (_, index) => {
      // A record has only the keys that its column reads, since any other key's news would send it to the page too.
      const [full, record] = [recordOf(random, index, index < shownCount + 10), {}];
      const text = show(new Proxy(full, { get: (_, key) => Object.assign(record, { [key]: full[key] })[key] }), index);
      return {
        record: {
          ...record,
          ...(/^\d+$/.test(text) && { id: full.id }),
          ...('title' in record && { name: full.name }),
        },
        index,
        values: rowOf(text),
      };
    });
    const model = learnListRows(all.slice(0, shownCount), [{ name: 'a' }], 'pl');
    for (const each of all.slice(shownCount)) {
      const row = model?.(each);
      if (!row) continue;
      derived++;
      expect(row, JSON.stringify(each.record)).toEqual(each.values);
    }
  }
  expect(derived).toBeGreaterThan(0);
});

test('one odd label is not put down to one odd value', () => {
  const examples = Array.from({ length: 20 }, (_, index) => ({
    record: { isNew: index === 4 },
    index,
    values: rowOf(index === 4 ? 'Bargain' : null),
  }));
  expect(learnListRows(examples, [{ name: 'a' }], 'en')).toBeUndefined();
});

test('a `record:` field is read from its record, whatever its value', () => {
  const recordAt = (index) => ({ record: { name: `Mug ${index * 3}`, sku: 'x'.repeat(index * 5 + 1) }, index });
  const rowAt = (index) => rowOf(recordAt(index).record.sku, `Mug ${index * 3}`);
  const fields = [
    { name: 'sku', read: 'record:$.sku' },
    { name: 'name', inRecord: '$.name' },
  ];
  const model = learnListRows(
    [1, 2, 5].map((index) => ({ ...recordAt(index), values: rowAt(index) })),
    fields,
    'en',
  );
  expect(model?.(recordAt(30))).toEqual(rowAt(30));
});
