import { listed } from '../../core/base/words';
import { parseNumber } from '../../core/clean/number';
import { SORTS, type Sort, type Tally } from '../../core/model/change-counts';
import { type Cell, cellText } from '../../core/model/row';
import { kindOf } from '../../page/dom/kinds';
import type { Change } from './compare';

const PRICE = /price|cost|preis|prix|precio|prezzo|preço|prijs/i;
const SOLD_OUT =
  /sold.?out|out.?of.?stock|unavailable|not available|ausverkauft|nicht (mehr )?(verfügbar|lieferbar)|épuisé|rupture|agotado|esaurito|uitverkocht/i;

const amountOf = (cell: Cell = null) => (typeof cell === 'number' ? cell : parseNumber(cellText(cell)));

/** A change as a person would say it. Each row is of one sort. */
export function sortOf({ kind, row, was = [], differ = [] }: Change, columns: string[]): Sort {
  if (kind !== 'changed') return kind === 'added' ? 'new' : kind === 'unread' ? 'could not be read' : kind;
  const [isOut, wasOut] = [row, was].map((cells) =>
    differ.some((at) => cellText(cells[at]).length < 80 && SOLD_OUT.test(cellText(cells[at]))),
  );
  if (isOut !== wasOut) return isOut ? 'sold out' : 'back in stock';
  const isPrice = (at: number) =>
    !/old|was|list|rrp/i.test(columns[at] ?? '') &&
    (PRICE.test(columns[at] ?? '') || kindOf(cellText(row[at])) === 'money');
  const at = differ.find(isPrice) ?? -1;
  const difference = (amountOf(row[at]) ?? Number.NaN) - (amountOf(was[at]) ?? Number.NaN);
  return difference < 0 ? 'cheaper' : difference > 0 ? 'dearer' : 'changed';
}

export const hasChanges = (tally: Tally) => SORTS.some((sort) => sort !== 'could not be read' && tally[sort]);

/** "7 cheaper, 2 sold out, 1 could not be read". */
export function tallyWords(tally: Tally): string {
  const parts = SORTS.flatMap((sort) => (tally[sort] ? `${tally[sort].toLocaleString('en')} ${sort}` : []));
  return parts.join(', ') || 'Nothing changed';
}

const PLACE_WORDS = new Map([
  ['_start', 'start address'],
  ['_url', 'page address'],
]);

export const keyWords = (key: string[]) => listed(key.map((name) => PLACE_WORDS.get(name) ?? name));
