import type { Matcher } from '../clean/pattern';
import { askOffscreen, withOffscreen } from '../offscreen/document';
import { refreshTable } from '../store/table';

/** Regular expressions run in a worker of the offscreen document. */
export const matchOffscreen: Matcher = (job) => askOffscreen('matchInWorker', job);

export const refreshRows = (id: number) => withOffscreen(() => refreshTable(id, matchOffscreen));
