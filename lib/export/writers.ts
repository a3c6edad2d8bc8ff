import Papa from 'papaparse';
import { type Cell, cellText, type Row } from '../rows/row';

export const FORMATS = ['csv', 'json', 'jsonl'] as const;
export type Format = (typeof FORMATS)[number];

/** Without it Excel reads a CSV file in the system's old code page. */
export const BYTE_ORDER_MARK = '\uFEFF';

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NEGATIVE_NUMBER = /^-\p{Sc}?(\d[\d.,\u00A0 ]*|[.,]\d+)(%|\p{Sc})?$/u;

/** Turns a table into text a piece at a time, so that a large one is never one string. */
export interface Writer {
  head(): string;
  rows(rows: Row[]): string;
  tail(): string;
  /** How many cells got an apostrophe so that a spreadsheet does not run them. */
  guarded: number;
}

export function writerFor(format: Format, columns: string[]): Writer {
  return format === 'csv' ? csvWriter(columns) : jsonWriter(columns, format === 'jsonl');
}

function csvWriter(columns: string[]): Writer {
  const guard = (cell: Cell) => {
    const text = cellText(cell);
    if (typeof cell === 'number' || !FORMULA.test(text) || NEGATIVE_NUMBER.test(text)) return text;
    writer.guarded++;
    return `'${text}`;
  };
  const lines = (rows: Row[]) => {
    // Some spreadsheets also split at semicolons and tabs, unless these are quoted.
    const text = Papa.unparse(
      rows.map((row) => row.map(guard)),
      { quotes: (cell) => /[;\t]/.test(cell) },
    );
    return rows.length ? `${text}\r\n` : '';
  };
  const writer: Writer = { guarded: 0, head: () => lines([columns]), rows: lines, tail: () => '' };
  return writer;
}

function jsonWriter(columns: string[], asLines: boolean): Writer {
  const keys = columns.map((name) => JSON.stringify(name));
  // Written by hand, because an object would put a column named "2024" first.
  const object = (row: Row) => `{${keys.map((key, i) => `${key}:${JSON.stringify(row[i] ?? null)}`).join()}}`;
  let written = 0;
  return {
    guarded: 0,
    head: () => (asLines ? '' : '['),
    rows: (rows) =>
      rows.map((row) => (asLines ? `${object(row)}\n` : `${written++ ? ',' : ''}\n  ${object(row)}`)).join(''),
    tail: () => (asLines ? '' : `${written ? '\n' : ''}]\n`),
  };
}
