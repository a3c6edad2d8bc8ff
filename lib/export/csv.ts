import Papa from 'papaparse';
import { type Cell, cellText, type Row } from '../rows/row';
import { count } from '../words';
import { EXCEL, FORMATS, type Format } from './formats';
import type { Writer } from './writers';

const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NEGATIVE_NUMBER = /^-\p{Sc}?(\d[\d.,\u00A0 ]*|[.,]\d+)(%|\p{Sc})?$/u;
/** Excel takes it for a number, and drops its zeros or its digits past the fifteenth. */
const ID = /^(0\d+|\d{16,})$/;
const DELIMITERS: Partial<Record<Format, string>> = { 'csv-semicolon': ';', tsv: '\t' };

export function csvWriter(columns: string[], format: Format): Writer {
  const delimiter = DELIMITERS[format] ?? ',';
  const isExact = format === 'plain-csv';
  let [lines, guarded, long, ids] = [0, 0, 0, 0];
  const written = (cell: Cell) => {
    if (typeof cell === 'number') return delimiter === ';' ? String(cell).replace('.', ',') : String(cell);
    const text = cellText(cell);
    if (text.length > EXCEL.letters) long++;
    if (ID.test(text)) ids++;
    if (isExact || !FORMULA.test(text) || NEGATIVE_NUMBER.test(text)) return text;
    guarded++;
    return `'${text}`;
  };
  const rows = (some: Row[]) => {
    lines += some.length;
    // A spreadsheet may split at another mark than ours, unless it is quoted. One empty cell would be a blank line.
    const quotes = (cell: string) =>
      /[;\t]/.test(cell) || (cell.includes(',') && !/^-?[\d,]+$/.test(cell)) || (!cell && columns.length === 1);
    return some.length
      ? `${Papa.unparse(
          some.map((row) => row.map(written)),
          { delimiter, quotes },
        )}\r\n`
      : '';
  };
  const lossesInExcel = () =>
    [
      lines > EXCEL.rows && `shows only the first ${(EXCEL.rows - 1).toLocaleString('en')} rows`,
      long > 0 && `cuts ${count(long, 'long text')} short`,
      ids > 0 && `drops the leading zeros or last digits of ${count(ids, 'id')}`,
    ].filter((loss) => typeof loss === 'string');
  const needsWorkbook = () => FORMATS[format].forExcel && lossesInExcel().length > 0;
  const notes = () => [
    ...(guarded
      ? [`${count(guarded, 'cell')} that a spreadsheet would run as a formula got a leading apostrophe.`]
      : []),
    ...(needsWorkbook()
      ? [
          `The file is whole, but Excel ${new Intl.ListFormat('en-GB').format(lossesInExcel())}. An Excel workbook (.xlsx) keeps them.`,
        ]
      : []),
  ];
  return { head: () => rows([columns]), rows, tail: () => '', notes, needsWorkbook };
}
