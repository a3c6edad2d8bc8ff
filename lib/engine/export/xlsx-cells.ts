import { type Cell, cellText } from '../../core/model/row';

/** Places in the workbook's list of styles. */
export const CELL_STYLE = { header: 1, day: 2, moment: 3, text: 4, whole: 5, firstZone: 6 };

const MOMENT = /^(\d{4}-\d\d-\d\d)(T[\d:.]+)?(Z|[+-](?:0\d|1[0-4]):?(?:00|30|45))?$/;
const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Excel has no earlier day than 1900, and counts a 29 February in that year. */
const FIRST_SERIAL = 61;

/**
 * A cell's XML. Text is an inline string, which no spreadsheet takes for a formula. `zones` is given for a column of
 * dates, and gathers the workbook's time zones: Excel has none, so a time keeps its own clock and its format names the zone.
 */
export function cellXml(place: string, cell: Cell, zones?: string[], style = CELL_STYLE.text): string {
  if (cell === null || cell === '') return '';
  const value = (number: number, styleIndex = 0) =>
    `<c r="${place}"${styleIndex ? ` s="${styleIndex}"` : ''}><v>${number}</v></c>`;
  // Excel keeps fifteen digits, and would show twelve as 1.2E+11.
  if (typeof cell === 'number' && Math.abs(cell) < 1e15)
    return value(cell, Number.isInteger(cell) && cell >= 1e11 ? CELL_STYLE.whole : 0);
  const text = cellText(cell);
  const [, day, time, zone] = (zones && MOMENT.exec(text)) || [];
  const serial = day ? Date.parse(`${day}${time ?? 'T00:00'}Z`) / DAY_MS + SERIAL_OF_1970 : 0;
  // Date.parse would make 3 March of 31 February.
  if (zones && serial >= FIRST_SERIAL && new Date(`${day}`).getUTCDate() === Number(day?.slice(-2))) {
    if (!zone) return value(serial, time ? CELL_STYLE.moment : CELL_STYLE.day);
    if (!zones.includes(zone)) zones.push(zone);
    return value(serial, CELL_STYLE.firstZone + zones.indexOf(zone));
  }
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is></c>`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' };

/** What XML cannot hold is spelt `_x0001_`, so text that looks like that must be spelt out too. */
function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(
      /[&<>\uFFFE\uFFFF]|[^\P{Cc}\t\n\x7F-\x9F]|_(?=x[\dA-Fa-f]{4}_)/gu,
      (mark) => ENTITIES[mark] ?? `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    );
}

/** A for 0, and AA for 26. */
export function columnLetters(i: number): string {
  return (i >= 26 ? columnLetters(Math.floor(i / 26) - 1) : '') + String.fromCharCode(65 + (i % 26));
}
