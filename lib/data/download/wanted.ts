import { addressesIn, cellText } from '../../core/model/row';
import type { Lead } from '../../engine/crawl/leads';
import { ELSEWHERE } from '../../engine/crawl/link-refusal';
import { columnNamed } from '../../engine/rows/layout';
import { strayTest } from '../../engine/rows/made-addresses';
import { db, ofRun } from '../store/database';
import { loadRun } from '../store/runs';
import { holdingTable, readTable } from '../store/table';

export type WantedFile = Pick<Lead, 'url' | 'refusal' | 'action'>;

/** The addresses in the stored rows, of the columns whose files are saved, or else of one column. */
export function fileAddresses(id: number, only?: string): Promise<WantedFile[]> {
  return holdingTable(id, async () => {
    const { run, recipe } = await loadRun(id);
    const places = run.table.columns.flatMap((name, at) => {
      const column = columnNamed(recipe, name);
      return (only ? name === only : column.rules.save) ? { at, strays: strayTest(run.table, column) } : [];
    });
    const files = new Map<string, WantedFile>();
    for await (const rows of places.length ? readTable(id) : [])
      for (const row of rows)
        for (const { at, strays } of places)
          for (const url of addressesIn(row[at]))
            if (!files.has(url))
              files.set(url, strays(url, cellText(row.at(-3))) ? { url, refusal: ELSEWHERE } : { url });
    // Only the pages knew a link's words and markup.
    if (files.size)
      await ofRun(db.batches, id).each(({ values: { actions = {} } }) => {
        for (const [url, action] of Object.entries(actions)) Object.assign(files.get(url) ?? {}, { action });
      });
    return [...files.values()];
  });
}
