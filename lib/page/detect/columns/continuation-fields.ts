import { isOneOf, sample } from '../../../core/base/collections';
import type { Field } from '../../../core/recipe/schema';
import { cellTextOf } from '../../dom/footnotes';
import { textOf } from '../../dom/text';
import { childrenOf } from '../../dom/traversal';
import { commonestKind } from '../../dom/value-kind';
import { headerRowsOf } from '../../select/table-header';
import { stableClassesOf } from '../../selector-gen/simple-selectors';
import type { MultiRowRecords } from '../signals/multi-row-records';

const MAX_SAMPLED_RECORDS = 200;

/** Returns a field for each cell of the rows in which a table's records go on. */
export function continuationFields({ records, isStacked }: MultiRowRecords): Field[] {
  const headers = isStacked ? headerRowsOf(records[0]?.[0]?.closest('table') as HTMLTableElement) : [];
  const lines = new Map<string, { rows: Element[]; steps: Set<number>; index: number }>();
  for (const [first, ...rest] of sample(records, MAX_SAMPLED_RECORDS))
    for (const [i, row] of rest.entries()) {
      // A row is known by its shape and class, so that a record which lacks one does not shift the next.
      const key = `${filterOf(row)} ${rest.slice(0, i).filter((each) => filterOf(each) === filterOf(row)).length}`;
      const line = lines.get(key) ?? { rows: [], steps: new Set(), index: i + 1 };
      line.rows.push(row);
      line.steps.add((row as HTMLTableRowElement).rowIndex - (first as HTMLTableRowElement).rowIndex);
      lines.set(key, line);
    }
  return [...lines.values()].flatMap(({ rows, steps, index }) => {
    const row = rows[0] as Element;
    const paths = [...steps].map((step) => `${'+ tr '.repeat(step)}`.trimEnd() + filterOf(row));
    return childrenOf(row).flatMap((_, i): Field[] => {
      const texts = rows.map((each) => textOf(each.children[i] as Element)).filter(Boolean);
      const header = headers[index]?.children[i];
      if (!texts.length && !header) return [];
      const kind = commonestKind(texts);
      const name =
        (header && cellTextOf(header)) || (isOneOf(kind, 'date', 'email', 'phone') ? (kind as string) : 'note');
      return [{ name, selector: paths.map((path) => `${path} > :nth-child(${i + 1})`).join(', '), read: 'cell' }];
    });
  });
}

/** Returns a filter for the rows that have this one's class, number of cells and spanning cell. */
function filterOf(row: Element): string {
  const [name] = stableClassesOf(row).filter((each) => row.classList.contains(each));
  const spanning = childrenOf(row).findIndex((cell) => (cell as HTMLTableCellElement).colSpan > 1);
  const last = row.childElementCount;
  return `${name ? `.${CSS.escape(name)}` : ''}:has(> :nth-child(${last}):last-child${spanning === last - 1 ? '[colspan]' : ''})${spanning >= 0 && spanning < last - 1 ? `:has(> :nth-child(${spanning + 1})[colspan])` : ''}`;
}
