import { type Cell, cellText } from '../model/row';
import type { Filter } from '../recipe/schema';
import { parseNumber, readNumber } from './number';
import { decided } from './reading';

export const FILTER_WORDS: Record<Filter['is'], string> = {
  containing: 'contains',
  'not-containing': 'does not contain',
  equal: 'is',
  'not-equal': 'is not',
  'at-least': 'is at least',
  'at-most': 'is at most',
  filled: 'is filled',
  empty: 'is empty',
};

export const takesValue = (is: Filter['is']) => is !== 'filled' && is !== 'empty';

export const filterWords = ({ column, is, value }: Filter) =>
  `${column} ${FILTER_WORDS[is]}${takesValue(is) ? ` ${value}` : ''}`;

const ISO_DAY = /^\d{4}-\d\d(-\d\d)?/;

/** The number that a filter's value is taken for. Nobody types "1.000" to mean one. */
export function amountOf(value: Filter['value'] = ''): number | undefined {
  if (typeof value === 'number') return value;
  const reading = readNumber(value, 'en');
  return decided(reading, /\.000(?!\d)/.test(value) ? ',' : (reading.usual ?? '.'));
}

/** An "at least" or "at most" cannot tell whether the figures in the cell pass. */
export function isUndecided({ is, value }: Filter, cell: Cell): boolean {
  if (!is.startsWith('at-') || cell === null) return false;
  const compares = (each: string | number) =>
    ISO_DAY.test(String(value))
      ? ISO_DAY.test(String(each))
      : typeof each === 'number' || parseNumber(each) !== undefined;
  return /\d/.test(cellText(cell)) && ![cell].flat().some(compares);
}

/** Case does not matter. A cell with several values passes if one does, or for a "not", if none has it. */
export function testOf({ is, value = '' }: Filter): (cell: Cell) => boolean {
  const wanted = String(value).trim().toLowerCase();
  const amount = amountOf(value);
  /** Below 0 for less. Not a number where the two cannot be compared. */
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
