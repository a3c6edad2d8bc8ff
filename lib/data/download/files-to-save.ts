import { addressesIn, cellText } from '../../core/model/row';
import { BUILT_ADDRESS_OFF_SITE } from '../../engine/crawl/link-refusal';
import type { OutgoingLink } from '../../engine/crawl/outgoing-links';
import { offSiteTest } from '../../engine/rows/off-site-addresses';
import { tableColumnNamed } from '../../engine/rows/table-column';
import { db, recordsOfRun } from '../store/database';
import { readTable } from '../store/rows';
import { loadRun } from '../store/runs';
import { withTableLock } from '../store/table';

type FileToSave = Pick<OutgoingLink, 'url' | 'refusal' | 'action'>;

/** Returns the addresses in the stored rows, from the columns that save files, or from `only` if it is given. */
export function listFilesToSave(id: number, only?: string): Promise<FileToSave[]> {
  return withTableLock(id, async () => {
    const { run, recipe } = await loadRun(id);
    const columns = run.table.columns.flatMap((name, at) => {
      const column = tableColumnNamed(recipe, name);
      return (only ? name === only : column.rules.save) ? { at, strays: offSiteTest(run.table, column) } : [];
    });
    const files = new Map<string, FileToSave>();
    for await (const rows of columns.length ? readTable(id) : [])
      for (const row of rows)
        for (const { at, strays } of columns)
          for (const url of addressesIn(row[at]))
            if (!files.has(url))
              files.set(url, strays(url, cellText(row.at(-3))) ? { url, refusal: BUILT_ADDRESS_OFF_SITE } : { url });
    // Suspected actions come from the stored pages, since rows do not keep a link's label or markup.
    if (files.size)
      await recordsOfRun(db.batches, id).each(({ values: { actions = {} } }) => {
        for (const [url, action] of Object.entries(actions)) Object.assign(files.get(url) ?? {}, { action });
      });
    return [...files.values()];
  });
}
