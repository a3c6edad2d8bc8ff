import { isOneOf } from '../base/collections';
import { type Cell, cellText } from '../model/row';
import type { RowFilter } from '../recipe/schema';
import { resolveValue } from './interpretation';
import { interpretNumber, parseNumber } from './number';

export const FILTER_LABELS: Record<RowFilter['is'], string> = {
  containing: 'contains',
  'not-containing': 'does not contain',
  equal: 'is',
  'not-equal': 'is not',
  'at-least': 'is at least',
  'at-most': 'is at most',
  filled: 'is filled',
  empty: 'is empty',
};

export const filterTakesValue = (is: RowFilter['is']) => is !== 'filled' && is !== 'empty';

export const describeFilter = ({ column, is, value }: RowFilter) =>
  `${column} ${FILTER_LABELS[is]}${filterTakesValue(is) ? ` ${value}` : ''}`;

const ISO_DAY = /^\d{4}-\d\d(-\d\d)?/;

/** Returns a filter's value as a number. Nobody types "1.000" to mean one. */
export function filterAmountOf(value: RowFilter['value'] = ''): number | undefined {
  if (typeof value === 'number') return value;
  const interpretation = interpretNumber(value, 'en');
  return resolveValue(interpretation, /\.000(?!\d)/.test(value) ? ',' : (interpretation.likely ?? '.'));
}

/** True if an "at least" or "at most" filter cannot compare the digits in the cell with its value. */
export function isFilterUndecided({ is, value }: RowFilter, cell: Cell): boolean {
  if (!isOneOf(is, 'at-least', 'at-most') || cell === null) return false;
  const compares = (each: string | number) =>
    ISO_DAY.test(String(value))
      ? ISO_DAY.test(String(each))
      : typeof each === 'number' || parseNumber(each) !== undefined;
  return /\d/.test(cellText(cell)) && ![cell].flat().some(compares);
}

/**
 * The test ignores case. A cell with several values passes if any of them matches, or for a "not" filter, if none does.
 */
export function compileRowFilter({ is, value = '' }: RowFilter): (cell: Cell) => boolean {
  const wanted = String(value).trim().toLowerCase();
  const amount = filterAmountOf(value);
  /** Returns a negative number if the value is less than the filter's, and NaN if the two cannot be compared. */
  const difference = (each: string | number) => {
    if (!ISO_DAY.test(wanted))
      return (typeof each === 'number' ? each : (parseNumber(each) ?? Number.NaN)) - (amount ?? Number.NaN);
    return ISO_DAY.test(String(each))
      ? String(each).toLowerCase().slice(0, wanted.length).localeCompare(wanted)
      : Number.NaN;
  };
  const contains = (each: string | number) => cellText(each).toLowerCase().includes(wanted);
  const equals = (each: string | number) =>
    typeof each === 'number' ? each === amount : each.toLowerCase() === wanted;
  const some = (test: (each: string | number) => boolean) => (cell: Cell) =>
    cell !== null && (Array.isArray(cell) ? cell.some(test) : test(cell));
  const none = (test: (each: string | number) => boolean) => (cell: Cell) => !some(test)(cell);
  return {
    filled: some(() => true),
    empty: none(() => true),
    containing: some(contains),
    'not-containing': none(contains),
    equal: some(equals),
    'not-equal': none(equals),
    'at-least': some((each) => difference(each) >= 0),
    'at-most': some((each) => difference(each) <= 0),
  }[is];
}
