import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { messageOf } from '../words';
import type { Sheet } from './sheets';

const MOST_UNPACKED_MB = 250;

export async function workbookSheets(bytes: Uint8Array): Promise<Sheet[]> {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    size += /\.(xml|rels)$/.test(name) ? originalSize : 0;
    if (size > MOST_UNPACKED_MB * 2 ** 20)
      throw new Error(`unpacked, it is larger than the limit of ${MOST_UNPACKED_MB} MB`);
    return /\.(xml|rels)$/.test(name);
  };
  try {
    // The library would unpack large parts in a worker made from text, which an extension may not start.
    const stored = zipSync(unzipSync(bytes, { filter }), { level: 0 });
    const sheets = await readWorkbook(new Blob([stored]), { parseNumber: asShown });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      lines: data.map((row, i) => ({ n: i + 1, cells: row.map(textOf) })).filter(({ cells }) => cells.some(Boolean)),
    }));
  } catch (error) {
    throw new Error(`It cannot be read as an .xlsx file: ${messageOf(error)}.`);
  }
}

/** Excel stores 19.99 as 19.989999999999998, and shows fifteen digits. */
const asShown = (digits: string) => (/^-?\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(15))));

function textOf(cell: unknown): string {
  return cell instanceof Date
    ? cell.toISOString().replace(/T00:00:00.000Z$|\.000Z$|Z$/, '')
    : String(cell ?? '').trim();
}
