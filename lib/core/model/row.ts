import { META_COLUMNS } from '../recipe/field';
import { isWebAddress } from '../url/address';

export type Cell = string | number | null | (string | number)[];

/** The recipe's columns in order, then `_url`, `_scraped_at` and `_error`. */
export type Row = Cell[];

/** How a row came about. */
export interface RowTrace {
  start?: string;
  /** The marks of the pages on the way to it. */
  via: number[];
  /** One of its pages was not read. */
  unread: boolean;
}

export function cellText(cell: Cell | undefined): string {
  return Array.isArray(cell) ? cell.join('\n') : String(cell ?? '');
}

/** Of something with an entry for each column, the entries of the recipe's own. */
export const ownColumns = <T>(each: T[]): T[] => each.slice(0, -META_COLUMNS.length);

export const addressesIn = (cell: Cell = null) => [cell ?? []].flat().map(String).filter(isWebAddress);
