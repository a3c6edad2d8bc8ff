import { parseDate } from '../../clean/date';
import { parseNumber } from '../../clean/number';
import { localeOf } from '../../clean/reading';
import { isText } from '../../extract/read-value';
import type { Field } from '../../recipe/schema';
import { kindOf } from '../../select/kinds';
import { shareOf } from '../../select/tree';

/** Digits that are a name and not an amount. */
const IDENTIFIERS =
  /\b(id|sku|isbn|ean|gtin|mpn|code|zip|postcode|phone|model|version|no|nr|\w+ number|ref\w*|title|name)\b/i;

/** The type that loses nothing of a column's values: not a currency that varies, a unit that does, or a time of day. */
export function typeOf({ name, read, all }: Field, values: (string | null)[], lang: string): Pick<Field, 'type'> {
  const texts = values.filter((value) => value !== null);
  if (all || !texts.length || !(isText(read) || read?.startsWith('data:') || read === '@datetime')) return {};
  const converting = (type: Field['type']) =>
    texts.filter((text) => (type === 'date' ? parseDate : parseNumber)(text, localeOf(lang)) !== undefined);
  const dates = converting('date');
  if (
    dates.length === texts.length &&
    dates.every((text) => text.length < 40 && (!/\d:\d\d/.test(text) || /\dT\d/.test(text)))
  )
    return { type: 'date' };
  const numbers = converting('number');
  const units = new Set(numbers.map((text) => text.replace(/[\d\s.,'’+−-]|s$/g, '')));
  const isAmount = (text: string) =>
    ['money', 'number', 'percent'].includes(kindOf(text)) || /^[\d.,]+\s?\p{L}+$/u.test(text);
  const fits = numbers.length >= 0.9 * texts.length && units.size === 1 && shareOf(numbers, isAmount) === 1;
  const unitIsKnown = [...units].every(
    (unit) =>
      !/\p{L}/u.test(unit) || name.replace(/s$/, '') === unit.toLowerCase() || kindOf(numbers[0] ?? '') === 'money',
  );
  return fits && unitIsKnown && !IDENTIFIERS.test(name) && !texts.some((text) => /^0\d/.test(text))
    ? { type: 'number' }
    : {};
}
