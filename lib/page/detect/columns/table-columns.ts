import { sample, shareOf } from '../../../core/base/collections';
import { shorten, unusedName } from '../../../core/base/text';
import { readsText } from '../../../core/recipe/read';
import type { Field } from '../../../core/recipe/schema';
import { fileNameOf } from '../../dom/file-name';
import { cellTextOf, visibleCellTextOf } from '../../dom/footnotes';
import { isHiddenByMarkup } from '../../dom/hidden';
import { PLACEHOLDER_BASE_URL } from '../../dom/link';
import { isStruckOut } from '../../dom/strikethrough';
import { textOf, visibleTextOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { commonestKind, kindOf } from '../../dom/value-kind';
import { gridOfRow } from '../../select/aria-grid';
import { lineSourceOf } from '../../select/line-rows';
import { selectElements } from '../../select/select';
import { gridCellsOf } from '../../select/table-grid';
import {
  columnCountOf,
  columnHeaderOf,
  columnNamesForRow,
  columnSelector,
  headerRowsOf,
} from '../../select/table-header';
import { listSelector } from '../../selector-gen/list-selector';
import { accountActionOf } from '../../values/account-action';
import { hasImageUrl } from '../../values/image';
import { PRICE_WORD } from '../../values/shop/price-words';
import { ratingAround } from '../../values/shop/rating';
import { selectItemLinks } from '../links/detail-link';
import type { LinkInItem } from '../links/link-names';
import { safeLinkEvidence } from '../links/link-slots';
import { recordSelector } from '../lists/record-selector';
import { hasOwnText } from '../signals/content-parts';
import { multiRowRecordsOf } from '../signals/multi-row-records';
import { continuationFields } from './continuation-fields';
import { gridGroupFields } from './grid-groups';

const MAX_SAMPLED_ROWS = 60;
const MAX_LABELS_LENGTH = 80;
const MIN_BADGE_USES = 4;
const FULL_WIDTH_ROW = ':has(> [colspan]:only-child)';

const tableOf = ([row]: Element[]) => row?.closest('table') as HTMLTableElement;

/** Returns a selector for a table's data rows. It also leaves out the headers and totals that only a later page has. */
export function rowsSelector(rows: Element[]): string {
  const first = rows[0] as HTMLTableRowElement;
  if (gridOfRow(first) || lineSourceOf(first)) return recordSelector(rows);
  const table = tableOf(rows);
  const hasPlainHeader = headerRowsOf(table).some(
    (row) => table.contains(row) && row.matches('tbody > :has(> td:not(:empty))'),
  );
  const after = hasPlainHeader ? `:nth-child(n+${first.sectionRowIndex + 1})` : '';
  const filter = multiRowRecordsOf(table)?.filter || `:not(${FULL_WIDTH_ROW})`;
  const selector = `${listSelector([table])} > tbody > tr${after}:has(> td)${filter}:record`;
  const found = selectElements(table.ownerDocument, selector).filter((row) => textOf(row) || row.querySelector('img'));
  return found.length === rows.length && found.every((row, i) => row === rows[i]) ? selector : recordSelector(rows);
}

/** Returns a field for each of a table's columns, in the table's order. */
export function inferTableFields(rows: Element[]): Field[] {
  const isGrid = !!gridOfRow(rows[0] as Element);
  const byName = isGrid || headerRowsOf(tableOf(rows)).every((row) => row.querySelector(':scope > th'));
  const records = isGrid ? undefined : multiRowRecordsOf(tableOf(rows));
  const [header] = records?.isStacked ? headerRowsOf(tableOf(rows)) : [];
  const ownNames = header && gridCellsOf(header).map((cell) => (cell ? cellTextOf(cell) : ''));
  const parts = Array.from(
    Map.groupBy(rows, (row) => ownNames ?? columnNamesForRow(row)),
    ([names, under]) => columnsUnder(names, sample(under, MAX_SAMPLED_ROWS), byName && !ownNames),
  );
  const fields = new Map(
    [...parts.flat(), ...(isGrid ? gridGroupFields(rows) : records ? continuationFields(records) : [])].map((field) => [
      field.selector,
      field,
    ]),
  );
  const taken = new Set<string>();
  return Array.from(fields.values(), (field) => {
    const name = unusedName(shorten(field.name, 80), taken);
    taken.add(name);
    return { ...field, name };
  });
}

function columnsUnder(names: string[], rows: Element[], byName: boolean): Field[] {
  return Array.from({ length: Math.max(...rows.map(columnCountOf)) }, (_, i): Field[] => {
    const isSpanned =
      i > 0 && names[i] === names[i - 1] && rows.every((row) => gridCellsOf(row)[i] === gridCellsOf(row)[i - 1]);
    const cells = rows.flatMap((row) => gridCellsOf(row)[i] ?? []);
    const isUndrawn = !cells.length && !!names[i];
    const read = isUndrawn ? 'cell' : inferRead(cells, !!names[i]);
    if (isSpanned || !read) return [];
    const name =
      names[i] || (readsText(read) && read !== 'rating' ? (nameOfLineColumn(cells, i) ?? `column ${i + 1}`) : read);
    const selector = columnSelector(byName ? names : [], i);
    if (read === 'cell' && cells.some(showsCutFileName)) return [{ name, selector, read: 'full-text' }];
    if (read !== 'cell' || !hasLabelsAfterLink(cells)) return [{ name, selector, read }];
    return [
      { name, selector: `${selector} > a:first-child, ${selector}:not(:has(> a:first-child))`, read },
      { name: 'labels', selector: `${selector} > a:first-child ~ *`, all: true },
    ];
  }).flat();
}

const showsCutFileName = (cell: Element) => textOf(cell).endsWith('..>') && !!cell.querySelector('a');

/** Names a column of bare lines that have no header, by what it holds. */
function nameOfLineColumn(cells: Element[], index: number): string | undefined {
  if (!cells[0] || !lineSourceOf(cells[0])) return;
  const texts = cells.map(textOf).filter((text) => /[\p{L}\d]/u.test(text));
  const kind = commonestKind(texts);
  const holds = (pattern: RegExp) => shareOf(texts, (text) => pattern.test(text)) > 0.8;
  const link = cells[0].parentElement?.querySelector('a');
  if (link ? cells[0].contains(link) : index === 0 && kind === 'words') return 'title';
  if (kind === 'date' || holds(/^\S+\d{4}\S* \d\d?:\d\d/)) return 'date';
  if (holds(/^\d\d?:\d\d/)) return 'time';
  if (link && fileNameOf(link) === textOf(link) && holds(/^[\d.,]+ ?([kmgt]i?)?b?$/i)) return 'size';
  return kind === 'money' ? 'price' : kind === 'words' ? 'details' : kind;
}

/** True if each cell is one link, with badges after it that are rare or recur, such as "New" or a commit's branches. */
function hasLabelsAfterLink(cells: Element[]): boolean {
  const filled = cells.filter(textOf);
  const startsWithLink = (cell: Element) =>
    !hasOwnText(cell) && cell.firstElementChild?.localName === 'a' && !!textOf(cell.firstElementChild);
  if (!filled.every(startsWithLink)) return false;
  const labelled = filled.filter(
    (cell) => visibleCellTextOf(cell) !== visibleCellTextOf(cell.firstElementChild as Element),
  );
  // A further link of the same class is a second value, such as another author.
  const hasOnlyLabels = (cell: Element) => {
    const [link, ...rest] = childrenOf(cell);
    return (
      rest.length > 0 &&
      rest.every(
        (each) => each.className && each.className !== link?.className && textOf(each).length <= MAX_LABELS_LENGTH,
      )
    );
  };
  const wordings = new Set(labelled.map((cell) => childrenOf(cell).slice(1).map(textOf).join()));
  const areBadges = labelled.length <= filled.length / 2 || wordings.size <= labelled.length / MIN_BADGE_USES;
  return labelled.length > 0 && areBadges && labelled.every(hasOnlyLabels);
}

function inferRead(cells: Element[], isNamed: boolean): string | undefined {
  if (cells.every(isHiddenByMarkup)) return;
  const holds = (css: string) => cells.some((cell) => cell.querySelector(css));
  const isPrice = (cell: Element) => !textOf(cell) || kindOf(textOf(cell)) === 'money';
  const isRating = (cell: Element) => {
    const rating = ratingAround(cell.firstElementChild ?? cell);
    return rating && textOf(rating) === textOf(cell) && !/\d/.test(textOf(cell));
  };
  const header = (cells[0] && columnHeaderOf(cells[0])) || '';
  if (header && !header.replace(PRICE_WORD, '') && cells.some(textOf) && cells.every(isPrice) && !holds('sup'))
    return 'current-price';
  if (shareOf(sample(cells, 8), isRating) > 0.5) return 'rating';
  if (cells.some((cell) => childrenOf(cell).some((part) => /\p{Sc}/u.test(textOf(part)) && isStruckOut(part))))
    return 'price';
  const texts = cells.map(cellTextOf).filter(Boolean);
  if (holds('[role=checkbox]') && !cells.some(textOf) && texts.every((text) => /^select/i.test(text))) return;
  // An icon's button has words that the style sheet hides.
  const hasText = cells.some(isNamed ? textOf : visibleTextOf);
  const hasMarks =
    !cells.some(textOf) && texts.length > 0 && texts.every((text) => text.length < 12) && new Set(texts).size < 4;
  // Pictures with only a few short alt texts are ticks and crosses, so their text is read and not their address.
  if (hasText || hasMarks) return 'cell';
  if (holds('img') && cells.some(hasImageUrl)) return 'image';
  if (holds('a[href]')) return isUsefulLinkColumn(cells, isNamed) ? 'link' : undefined;
  return isNamed && !holds('input, button') ? 'cell' : undefined;
}

/**
 * True if a column of icon links is worth keeping. Under a header, a link to another site may be a map or a website.
 */
function isUsefulLinkColumn(cells: Element[], isNamed: boolean): boolean {
  const found = selectItemLinks('a[href]', cells, PLACEHOLDER_BASE_URL).map((each) => ({
    ...each,
    item: each.item.parentElement ?? each.item,
  }));
  const isElsewhere = ({ link, url }: LinkInItem) =>
    !url.startsWith(new URL(PLACEHOLDER_BASE_URL).origin) && !accountActionOf(link, url);
  return (isNamed && found.every(isElsewhere)) || !!safeLinkEvidence(found, PLACEHOLDER_BASE_URL);
}
