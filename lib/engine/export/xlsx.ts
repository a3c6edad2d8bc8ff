import { strToU8, Zip, ZipDeflate } from 'fflate';
import { concatBytes } from '../../core/base/collections';
import { EXCEL_LIMITS } from '../../core/base/export-formats';
import { count, formatList } from '../../core/base/text';
import { type Cell, cellText, type Row } from '../../core/model/row';
import type { TableShape, Writer } from './writers';
import { CELL_STYLE, cellXml, columnLetters } from './xlsx-cells';
import { SPREADSHEET_NAMESPACE, sheetPath, workbookParts, XML_DECLARATION } from './xlsx-parts';

/** A part is one letter short of the limit, so that a cut can move past the second half of an emoji. */
const LETTERS_A_PART = EXCEL_LIMITS.letters - 1;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';

/** Rows past Excel's limit go on in a further sheet, and a longer text in further columns. */
export function xlsxWriter({ columns, types, longest }: TableShape, rowsASheet = EXCEL_LIMITS.rows): Writer {
  const places = columns
    .flatMap((name, at) => {
      const length = longest[at] ?? 0;
      const parts = length > EXCEL_LIMITS.letters ? Math.ceil(length / LETTERS_A_PART) : 1;
      // Excel shows #### for a date that does not fit, and a time is shown with its seconds.
      const least = types[at] === 'date' && length > 10 ? length + 4 : 8;
      const width = Math.min(50, Math.max(name.length, length, least) + 2);
      return Array.from({ length: parts }, (_, part) => ({
        name: part ? `${name} (part ${part + 1})` : name,
        at,
        part,
        width,
      }));
    })
    .map((place, i) => ({ ...place, letters: columnLetters(i) }));
  if (places.length > EXCEL_LIMITS.columns)
    throw new Error(
      `The table needs ${count(places.length, 'column')}, and Excel has ${EXCEL_LIMITS.columns.toLocaleString('en')}. Export it as CSV or JSON.`,
    );
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  let [sheets, line] = [0, 0];
  const zones: string[] = [];
  let entry: ZipDeflate;

  function open(path: string) {
    entry = new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    put(XML_DECLARATION);
  }
  const put = (text: string, last = false) => entry.push(strToU8(text), last);
  const endSheet = () => put(`</sheetData><autoFilter ref="A1:${places.at(-1)?.letters}${line}"/></worksheet>`, true);

  function beginSheet() {
    open(`xl/${sheetPath(++sheets)}`);
    const widths = places.map(
      ({ width }, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    const header = places.map(({ name, letters }) => cellXml(`${letters}1`, name, undefined, CELL_STYLE.header));
    put(
      `<worksheet xmlns="${SPREADSHEET_NAMESPACE}">${FROZEN_HEADER}<cols>${widths.join('')}</cols><sheetData><row r="1">${header.join('')}</row>`,
    );
    line = 1;
  }

  function rowXml(row: Row): string {
    line++;
    return `<row r="${line}">${places.map(({ at, part, letters }) => cellXml(letters + line, partOf(row[at] ?? null, part), types[at] === 'date' ? zones : undefined)).join('')}</row>`;
  }

  const after = (work: () => void) => {
    work();
    return concatBytes(ready.splice(0));
  };
  return {
    head: () => after(beginSheet),
    rows: (rows) =>
      after(() => {
        for (let from = 0; from < rows.length; ) {
          if (line === rowsASheet) {
            endSheet();
            beginSheet();
          }
          const some = rows.slice(from, from + rowsASheet - line);
          from += some.length;
          put(some.map(rowXml).join(''));
        }
      }),
    tail: () =>
      after(() => {
        endSheet();
        for (const [path, xml] of Object.entries(workbookParts(sheets, zones))) {
          open(path);
          put(xml, true);
        }
        zip.end();
      }),
    notes() {
      const long = places.filter(({ part }) => part === 1).map(({ at }) => `“${columns[at]}”`);
      return [
        ...(sheets > 1
          ? [`The rows fill ${sheets} sheets, since one holds ${(rowsASheet - 1).toLocaleString('en')}.`]
          : []),
        ...(long.length
          ? [`Texts of ${formatList(long)} that are too long for a cell go on in the columns beside it.`]
          : []),
      ];
    },
  };
}

function partOf(cell: Cell, part: number): Cell {
  const text = typeof cell === 'number' ? '' : cellText(cell);
  if (text.length <= EXCEL_LIMITS.letters) return part ? null : cell;
  const cut = (n: number) => n * LETTERS_A_PART + Number(/[\uDC00-\uDFFF]/.test(text[n * LETTERS_A_PART] ?? ''));
  return text.slice(cut(part), cut(part + 1));
}
