import { isOneOf, shareOf } from '../../../core/base/collections';
import { resolveColumn } from '../../../core/clean/column-notations';
import { interpretDate } from '../../../core/clean/date';
import type { Interpretation } from '../../../core/clean/interpretation';
import { localeOf } from '../../../core/clean/locale';
import { interpretNumber } from '../../../core/clean/number';
import { readsAs, readsText } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { kindOf } from '../../dom/value-kind';

/** Columns with these names hold identifiers, which must stay text even if they are all digits. */
const IDENTIFIERS =
  /\b(id|sku|isbn|ean|gtin|upc|plz|cep|tel|telefon|\w+nummer|mpn|code|zip|postcode|phone|model|version|no|nr|\w+ number|ref\w*|title|name)\b/i;
/** A leading zero, or twelve digits without separators, marks a code and not an amount. */
const CODE = /^0\d|^\d{12,}$/;

/** Returns a type only if converting to it loses nothing, such as a currency or unit that varies, or a time of day. */
export function inferColumnType(
  { name, read, all }: Field,
  values: (string | null)[],
  lang: string,
): Pick<Field, 'type'> {
  const texts = values.filter((value) => value !== null);
  // The items that have an old price may not be among these.
  if (read === 'old-price' && !texts.length) return { type: 'number' };
  if (all || !texts.length || !(readsText(read) || readsAs(read, 'data') || read === '@datetime')) return {};
  const convertibleBy = (read: (text: string, locale?: string) => Interpretation<unknown>) => {
    const cells = resolveColumn(texts.map((text) => read(text, localeOf(lang))));
    return texts.filter((_, i) => cells[i] !== undefined);
  };
  const dates = convertibleBy(interpretDate);
  if (
    dates.length === texts.length &&
    dates.every((text) => text.length < 40 && (!/\d:\d\d/.test(text) || /\dT\d/.test(text)))
  )
    return { type: 'date' };
  const numbers = convertibleBy(interpretNumber);
  const units = new Set(numbers.map((text) => text.replace(/[\d\s.,'’+−-]|s$/g, '')));
  const isAmount = (text: string) =>
    isOneOf(kindOf(text), 'money', 'number', 'percent') || /^[\d.,]+\s?\p{L}+$/u.test(text);
  const fits = numbers.length >= 0.9 * texts.length && units.size === 1 && shareOf(numbers, isAmount) === 1;
  const unitIsKnown = [...units].every(
    (unit) =>
      !/\p{L}/u.test(unit) || name.replace(/s$/, '') === unit.toLowerCase() || kindOf(numbers[0] ?? '') === 'money',
  );
  return fits && unitIsKnown && !IDENTIFIERS.test(name) && !texts.some((text) => CODE.test(text))
    ? { type: 'number' }
    : {};
}
