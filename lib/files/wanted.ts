import { columnNamed } from '../rows/layout';
import { addressesIn } from '../rows/row';
import { loadRun } from '../store/runs';
import { holdingTable, readTable } from '../store/table';

/** The addresses in the stored rows, of the columns whose files are saved, or else of one column. */
export function fileAddresses(id: number, only?: string): Promise<string[]> {
  return holdingTable(id, async () => {
    const { run, recipe } = await loadRun(id);
    const places = run.table.columns.flatMap((name, i) =>
      (only ? name === only : columnNamed(recipe, name).rules.save) ? i : [],
    );
    const urls = new Set<string>();
    for await (const rows of places.length ? readTable(id) : [])
      for (const row of rows) for (const url of places.flatMap((at) => addressesIn(row[at]))) urls.add(url);
    return [...urls];
  });
}
