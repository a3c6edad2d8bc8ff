import { collapseWhitespace } from '../../dom/whitespace';
import {
  AMOUNT_SIGN_FIRST,
  AMOUNT_SIGN_LAST,
  AMOUNT_UNSIGNED,
  EXTRA_AFTER,
  EXTRA_LABEL,
  OLD_LABEL,
  REDUCED_LABEL,
  SIGN_AS_MARK,
  SURE_AMOUNT,
  TAX_LABEL,
} from './price-words';

export interface Amount {
  text: string;
  /** The number, or the lower end of a range. */
  value: number;
  /** What its label or markup calls it. An extra is a saving, a fee or the price of something else. */
  role?: 'old' | 'reduced' | 'extra';
}

/** Returns the amounts of money in a text, each with the role that the words around it give it. */
export function amountsIn(written: string): Amount[] {
  const text = written.replace(SIGN_AS_MARK, '$1,$2 €');
  const [first, last] = [[...text.matchAll(AMOUNT_SIGN_FIRST)], [...text.matchAll(AMOUNT_SIGN_LAST)]];
  // A sign between two numbers could belong to either. A shop puts all its signs on one side.
  const score = (matches: RegExpExecArray[]) => 2 * matches.length + Number(SURE_AMOUNT.test(matches[0]?.[0] ?? ''));
  const signed = score(last) > score(first) ? last : first;
  const matches = signed.length ? signed : [...text.matchAll(AMOUNT_UNSIGNED)];
  return matches.map(({ 0: found, index }, i) => {
    const previous = matches[i - 1];
    const before = text.slice(previous ? previous.index + previous[0].length : 0, index);
    const after = text.slice(index + found.length, matches[i + 1]?.index);
    // A word that leads to the next amount is that one's label.
    const isFee = EXTRA_AFTER.test(after) && !(matches[i + 1] && EXTRA_LABEL.test(after));
    const isUnitPrice = i > 0 && found.includes('/') && !previous?.[0].includes('/');
    const role = OLD_LABEL.test(before)
      ? 'old'
      : EXTRA_LABEL.test(before) || isFee || isUnitPrice || (i > 0 && TAX_LABEL.test(before))
        ? 'extra'
        : REDUCED_LABEL.test(before)
          ? 'reduced'
          : undefined;
    return { text: collapseWhitespace(found), value: numberIn(found), role };
  });
}

/** Three digits after a mark are taken for thousands, which is enough to compare two amounts of one shop. */
function numberIn(text: string): number {
  const digits = /\d[\d.,'’\s]*/.exec(text)?.[0] ?? '';
  const [, whole = '', cents = '0'] = /^(.*?)(?:[.,](\d\d?))?[.,\s]*$/s.exec(digits) ?? [];
  return Number(`${whole.replace(/\D/g, '')}.${cents}`);
}
