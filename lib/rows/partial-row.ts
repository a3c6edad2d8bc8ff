import type { Value } from '../extract/values';
import type { Field } from '../recipe/schema';
import { convert } from './convert';
import type { Page } from './pages';
import type { Cell, Row } from './row';

interface Filled {
  cell: Cell;
  unconverted: boolean;
  /** How many scopes lie above the one that gave it. */
  depth: number;
}

/** The values that a scope holds and inherits, on their way to being a row. Never changed once made. */
export interface PartialRow {
  cells: ReadonlyMap<string, Filled>;
  errors: string[];
  /** The deepest page, and how many links lie between it and the start. */
  page?: Page;
  pageDepth: number;
}

export const NOTHING: PartialRow = { cells: new Map(), errors: [], pageDepth: -1 };

export function fromFields(fields: Field[], values: Value[], lang: string, depth: number): PartialRow {
  const cells = new Map<string, Filled>();
  for (const [i, field] of fields.entries()) {
    const value = values[i] ?? null;
    if (value !== null)
      cells.set(field.name, { ...convert(value, field.read === 'pairs' ? undefined : field.type, lang), depth });
  }
  return { ...NOTHING, cells };
}

/** Values that came with an address and not from its page. */
export function fromTexts(names: string[], texts: string[] = [], depth: number): PartialRow {
  return fromFields(
    names.map((name) => ({ name })),
    texts.map((text) => text || null),
    '',
    depth,
  );
}

/** `below` is a branch of `above`: its values win, and so does its page unless that lies less deep. */
export function inherit(above: PartialRow, below: PartialRow): PartialRow {
  const { page, pageDepth } = below.page && below.pageDepth >= above.pageDepth ? below : above;
  const cells = below.cells.size ? new Map([...above.cells, ...below.cells]) : above.cells;
  return { cells, errors: [...above.errors, ...below.errors], page, pageDepth };
}

/** `joined` adds columns to `row`: the deeper value or page wins, and of two as deep, the earlier. */
export function join(row: PartialRow, joined: PartialRow): PartialRow {
  const deeper = [...joined.cells].filter(([name, { depth }]) => depth > (row.cells.get(name)?.depth ?? -1));
  const page = joined.pageDepth > row.pageDepth ? joined.page : undefined;
  return inherit(row, { ...joined, cells: new Map(deeper), page });
}

export function finish({ cells, errors, page }: PartialRow, columns: string[]): [row: Row, unconverted: number] {
  const row: Row = columns.map((name) => cells.get(name)?.cell ?? null);
  const time = page?.at === undefined ? null : new Date(page.at).toISOString();
  row.push(page?.url ?? null, time, [...new Set(errors)].join('\n') || null);
  return [row, [...cells.values()].filter((filled) => filled.unconverted).length];
}
