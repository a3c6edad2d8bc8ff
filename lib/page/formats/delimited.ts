import Papa from 'papaparse';
import { best } from '../../core/base/collections';
import { SourceFault } from '../../core/base/source-fault';
import { CODE_FENCE } from '../../core/base/words';

/** Of two that fit as well the earlier is taken: commas also stand in numbers and addresses. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Stands in no text, so that each line is one value. */
const UNDIVIDED = '\u0001';
const LINES_TRIED = 200;
const DECLARED = /^"?sep=(.)"?.*\n/i;

/** A row of a file that is not blank. `n` is its number there. */
export interface Line {
  n: number;
  cells: string[];
}

/** The rows of CSV, TSV or plain text, with their values trimmed. */
export function linesOf(raw: string): Line[] {
  const whole = raw.replace(/\r\n?/g, '\n').replace(CODE_FENCE, '');
  const text = whole.replace(DECLARED, '\n');
  const delimiter = DECLARED.exec(whole)?.[1] ?? delimiterOf(text);
  const { data, errors } = split(text, delimiter);
  const lines: Line[] = [];
  let n = 1;
  for (const [i, row] of data.entries()) {
    if (errors[0]?.row === i)
      throw new SourceFault(`Line ${n} has a quotation mark that is not closed where its value ends`);
    const cells = row.map((cell) => cell.trim());
    if (cells.some(Boolean)) lines.push({ n, cells });
    n += row.reduce((breaks, cell) => breaks + (cell.match(/\n/g)?.length ?? 0), 1);
  }
  return lines;
}

function split(text: string, delimiter: string, preview?: number) {
  // After a space, a quotation mark would not open a value.
  const tight = text.includes(' "')
    ? text.replace(/"[^"]*"| +(?=")/g, (found, at: number) =>
        found[0] === ' ' && [delimiter, '\n', undefined].includes(text[at - 1]) ? '' : found,
      )
    : text;
  return Papa.parse<string[]>(tight, { delimiter, newline: '\n', preview });
}

/** The one that cuts the most lines alike. Papa's own guess is misled by a title and by decimal commas. */
function delimiterOf(text: string): string {
  const agreement = (delimiter: string) => {
    const rows = split(text.slice(0, 500_000), delimiter, LINES_TRIED).data.filter((row) => row.join('').trim());
    const cut = rows.filter((row) => row.length > 1);
    const alike = Array.from(Map.groupBy(cut, (row) => row.length).values(), (each) => each.length);
    return cut.length >= Math.min(rows.length / 2, 5) ? Math.max(0, ...alike) : 0;
  };
  const scores = new Map(DELIMITERS.map((delimiter) => [delimiter, agreement(delimiter)]));
  const [delimiter, score] = best(scores, ([, each]) => each) ?? [];
  return delimiter && score ? delimiter : UNDIVIDED;
}
