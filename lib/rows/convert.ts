import type { Scalar } from '../extract/values';
import type { Field } from '../recipe/schema';
import { parseDate } from './date';
import { parseNumber } from './number';
import type { Cell } from './row';

const PARSERS = { number: parseNumber, date: parseDate };

/** Applies a field's type. What does not convert keeps its text. */
export function convert(
  value: Scalar | Scalar[],
  type: Field['type'],
  lang: string,
): { cell: Cell; unconverted: boolean } {
  if (!type || type === 'text')
    return { cell: Array.isArray(value) ? value.map(String) : String(value), unconverted: false };
  let unconverted = false;
  const one = (scalar: Scalar) => {
    if (type === 'number' && typeof scalar === 'number') return scalar;
    const text = String(scalar);
    const converted = PARSERS[type](text, localeOf(lang));
    unconverted ||= converted === undefined;
    return converted ?? text;
  };
  const cell = Array.isArray(value) ? value.map(one) : one(value);
  return { cell, unconverted };
}

/** A page's `lang` as a locale that Intl knows. Pages write all sorts of things there. */
export function localeOf(lang: string): string | undefined {
  return /^([a-z]{2,3})(?:[-_]([a-z]{2}))?\b/i.exec(lang.trim())?.slice(1).filter(Boolean).join('-');
}
