import { shareOf } from '../../core/base/collections';
import { decodeText } from '../../core/base/decode-text';
import { CODE_FENCE } from '../../core/base/text';
import { parseTypedAddress } from '../../core/url/typed-address';
import { type DelimitedRow, parseDelimited } from '../../page/formats/delimited';
import { FORMAT_NAMES, sniffFormat } from '../../page/formats/source';
import { DATA_TOO_LARGE, MAX_DATA_BYTES } from '../../page/parse/response-body';

/** Matches a comment line. "#1001" is not one, since it may be an order number. */
const COMMENT = /^#( [^\t,;|\r\n]*|\s*(https?:\/\/|www\.).*)$/gm;

const MAX_SAMPLED_LINES = 200;

export interface Sheet {
  /** Only the sheets of a workbook have a name. */
  name?: string;
  isFile?: boolean;
  lines: DelimitedRow[];
}

/** Returns the tables in a CSV, TSV, text or Excel file. */
export async function readSheets(file: Blob, name: string): Promise<Sheet[]> {
  if (file.size > MAX_DATA_BYTES) throw new Error(`${DATA_TOO_LARGE.message}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === 'PK\x03\x04') return (await import('./workbook')).workbookSheets(bytes);
  if (start === '\xd0\xcf\x11\xe0')
    throw new Error('It is an old or password-protected Excel file. Save it as .xlsx or CSV.');
  const text = textIn(bytes);
  const format = sniffFormat(text);
  if (format !== 'csv' && !/^\s*<https?:/.test(text))
    throw new Error(`It is ${FORMAT_NAMES[format]}, and not CSV, Excel or a list of addresses.`);
  return [{ ...sheetOfText(text, /\.[ct]sv$/i.test(name)), isFile: true }];
}

function textIn(bytes: Uint8Array): string {
  const text = decodeText(bytes, 'plain');
  const at = text.search(/[\0\uFFFD]/);
  if (at < 0) return text;
  const line = text.slice(0, at).split(/\r\n?|\n/).length;
  throw new Error(`Line ${line} is not UTF-8 text. Save the file as “CSV UTF-8” or as .xlsx, and try again.`);
}

/** Parses pasted or typed text. With `isTable` the file is named as CSV, so a comma is not part of an address. */
export function sheetOfText(text: string, isTable = false): Sheet {
  const plain = text.replace(COMMENT, '').replace(CODE_FENCE, '');
  const lines = plain.split(/\r\n?|\n/).flatMap((line, i) => (line.trim() ? { n: i + 1, line: line.trim() } : []));
  const partsOf = (line: string) =>
    parseTypedAddress(line) && !/[,;]https?:/.test(line) ? [line] : line.split(/[\s,;]+(?=https?:\/\/|www\.)/i);
  const at = lines.findIndex(({ line }) => parseTypedAddress(partsOf(line)[0] ?? ''));
  const below = lines.slice(at, at + MAX_SAMPLED_LINES).map(({ line }) => line);
  const heading = lines[at - 1]?.line;
  const divides = (mark: string) =>
    (heading === undefined ? isTable : heading.includes(mark)) && shareOf(below, (line) => line.includes(mark)) > 0.5;
  const hasValues = (line: string) =>
    partsOf(line).some(
      (part, _, parts) => /\t|[,;|][\s"].|^".*"[,;|]./.test(part) || (parts.length > 1 && !parseTypedAddress(part)),
    );
  const isList =
    at >= 0 &&
    ![...'\t,;|'].some(divides) &&
    shareOf(below, (line) => parseTypedAddress(partsOf(line)[0] ?? '')) >= 0.5 &&
    !below.some(hasValues);
  if (!isList) return { lines: parseDelimited(plain) };
  return {
    lines: lines.flatMap(({ n, line }, i) => (i < at ? [line] : partsOf(line)).map((cell) => ({ n, cells: [cell] }))),
  };
}
