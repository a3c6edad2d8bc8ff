/**
 * What a text means as a number or a date. With neither `value` nor `byNotation`, it is neither. A notation is a
 * decimal mark for numbers, and "day" or "month" (whichever comes first) for dates.
 */
export interface Interpretation<T> {
  value?: T;
  /** The notation that the text proves its column to have, or the hint `CENTS` or `HUNDREDS`. */
  evidence?: string;
  /** The value in each notation, if the text is ambiguous. */
  byNotation?: Record<string, T>;
  /** The notation that the currency and the language suggest, if they agree on one. */
  likely?: string;
  /** The notation to use in a column whose only evidence is the hint `CENTS`, or else `HUNDREDS`. */
  besideCents?: string;
  besideHundreds?: string;
  /** Amounts in one currency say nothing of how those in another are written. */
  currency?: string;
}

/** "49.99" only hints at a decimal point, since extraction inserts a point before superscript cents. */
export const CENTS = 'cents';
/** A column with prices such as "999 €" is unlikely to have any with three decimals. */
export const HUNDREDS = 'hundreds';

export function resolveValue<T>({ value, byNotation, likely }: Interpretation<T>, notation = likely): T | undefined {
  return value ?? byNotation?.[notation ?? ''];
}
