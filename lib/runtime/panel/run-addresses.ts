import { shareOf } from '../../core/base/collections';
import type { Run } from '../../core/model/records';
import { cellText } from '../../core/model/row';
import { escapeRanges } from '../../core/recipe/ranges';
import { isWebAddress } from '../../core/url/address';
import { readTable } from '../../data/store/rows';
import { withTableLock } from '../../data/store/table';
import type { AddressColumn } from '../../recipe-io/import/addresses';

/** Returns the columns of an earlier run that hold addresses. Empty cells are skipped, and a cell may hold several. */
export async function addressColumnsOfRun({ id, table: { columns: names } }: Run): Promise<AddressColumn[]> {
  const table = await withTableLock(id, async () => (await Array.fromAsync(readTable(id))).flat());
  const found = names.flatMap((name, at) => {
    const firsts = table
      .values()
      .map((row) => cellText(row[at]))
      .filter(Boolean)
      .take(50)
      .toArray();
    if (name === '_error' || shareOf(firsts, (text) => isWebAddress(text.split('\n')[0] ?? '')) < 0.5) return [];
    const rows = table.flatMap((row, i) =>
      cellText(row[at])
        .split('\n')
        .filter(Boolean)
        .map((url) => ({ n: i + 1, cells: row.map(cellText).with(at, escapeRanges(url)) })),
    );
    return { name, at, names, rows, unit: 'Row', isUnlikely: name === '_url' || /image|picture/i.test(name) };
  });
  if (!found.length) throw new Error('This run has no addresses.');
  return found.sort((a, b) => Number(a.isUnlikely) - Number(b.isUnlikely));
}
