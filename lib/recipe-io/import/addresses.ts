import { isOneOf, sample, shareOf } from '../../core/base/collections';
import { count, shorten } from '../../core/base/text';
import { META_COLUMNS } from '../../core/recipe/field';
import { escapeFilterRanges, escapeRanges } from '../../core/recipe/ranges';
import type { Recipe } from '../../core/recipe/schema';
import { httpOnlyHosts, parseTypedAddress, resemblesAddress } from '../../core/url/typed-address';
import type { DelimitedRow } from '../../page/formats/delimited';
import { splitHeaderRow, uniqueColumnNames } from '../../page/formats/header-row';
import { addressCountError, startAddressError } from '../validate/check-start';
import type { Sheet } from './sheets';

const MAX_SAMPLED_LINES = 200;
const PICTURE = /\.(jpe?g|png|gif|webp|avif|svg)([?#]|$)/i;

/** A column that holds addresses. */
export interface AddressColumn {
  name: string;
  /** True for pictures and for Gleaner's own `_url`, which are seldom meant when there is another column. */
  isUnlikely: boolean;
  at: number;
  names: string[];
  rows: DelimitedRow[];
  /** What a line is called in a message. */
  unit: string;
  isFile?: boolean;
}

interface AddressList extends Pick<Recipe['start'], 'carry'> {
  urls: string[];
  /** One sentence for each line that gave no address. */
  errors: string[];
}

/** Returns the columns that hold addresses, the likeliest first. */
export function findAddressColumns(sheets: Sheet[]): AddressColumn[] {
  const found = sheets.map(columnsIn);
  const several = found.filter(({ length }) => length).length > 1;
  const named = found.flatMap((columns, i) =>
    columns.map((each) => (several ? { ...each, name: `${sheets[i]?.name}: ${each.name}` } : each)),
  );
  if (!named.length)
    throw new Error(
      sheets.some(({ lines }) => lines.length)
        ? 'No web addresses were found in it, such as “shop.example/item/1”.'
        : 'It is empty.',
    );
  return named.sort((a, b) => Number(a.isUnlikely) - Number(b.isUnlikely));
}

function columnsIn({ name: sheet, lines, isFile }: Sheet): AddressColumn[] {
  const some = sample(lines, MAX_SAMPLED_LINES);
  const width = lines.reduce((max, { cells }) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  return Array.from({ length: width }, (_, at): AddressColumn[] => {
    const isAddress = ({ cells }: DelimitedRow) => !!parseTypedAddress(cells[at] ?? '');
    if (!some.some(isAddress)) return [];
    const isMeant = (line: DelimitedRow) => isAddress(line) || resemblesAddress(line.cells[at] ?? '');
    const first = lines.findIndex(isMeant);
    const table = splitHeaderRow(lines);
    const isSingle = some.every(({ cells }) => cells.filter(Boolean).length < 2);
    const guessed = isSingle ? lines[first - 1] : table.header;
    const header = guessed && !isMeant(guessed) ? guessed : undefined;
    const below = header
      ? lines.slice(lines.indexOf(header) + 1)
      : isSingle || !table.rows.length
        ? lines.slice(first)
        : lines.slice(Math.min(first, lines.indexOf(table.header ?? (table.rows[0] as DelimitedRow))));
    const rows = below.filter(({ cells }) => cells.join() !== header?.cells.join());
    const sampled = sample(rows, MAX_SAMPLED_LINES).filter(({ cells }) => cells[at]);
    if (shareOf(sampled, isAddress) < 0.3) return [];
    const names = uniqueColumnNames(header, width);
    const name = names[at] as string;
    const isUnlikely = name === '_url' || shareOf(sampled, ({ cells }) => PICTURE.test(cells[at] ?? '')) > 0.5;
    return [{ name, isUnlikely, at, names, rows, isFile, unit: sheet === undefined ? 'Line' : 'Row' }];
  }).flat();
}

/** An address without a scheme gets that of a `known` address on its host. */
export function readAddressList({ at, names, rows, unit, isFile }: AddressColumn, known: string[] = []): AddressList {
  const httpHosts = httpOnlyHosts([...known, ...rows.map(({ cells }) => cells[at] ?? '')]);
  const carried = names.flatMap((name, i) =>
    i !== at && !isOneOf(name, ...META_COLUMNS) && rows.some(({ cells }) => cells[i]) ? i : [],
  );
  const list = { urls: [] as string[], errors: [] as string[] };
  const values: string[][] = [];
  // A table that Gleaner exported holds only addresses that sites gave, so none has a range.
  const escaped = names.includes('_url') ? escapeRanges : escapeFilterRanges;
  for (const { n, cells } of rows) {
    const cell = cells[at] ?? '';
    const typed = parseTypedAddress(cell, httpHosts);
    const url = typed && isFile ? escaped(typed) : typed;
    const cause = !cell
      ? 'has no address'
      : url
        ? startAddressError(url)
        : `is not a web address: “${shorten(cell, 60)}”`;
    if (cause) list.errors.push(`${unit} ${n.toLocaleString('en')} ${cause}.`);
    if (cause || !url) continue;
    list.urls.push(url);
    values.push(carried.map((i) => cells[i] ?? ''));
  }
  const tooMany = addressCountError(list.urls);
  if (tooMany) throw new Error(`It ${tooMany}.`);
  return carried.length ? { ...list, carry: { columns: carried.map((i) => names[i] as string), rows: values } } : list;
}

export function formatErrorLines(errors: string[], max = 8): string {
  return [
    ...errors.slice(0, max),
    ...(errors.length > max ? [`…and ${count(errors.length - max, 'more', 'more')}.`] : []),
  ].join('\n');
}
