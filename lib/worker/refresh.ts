import { askOffscreen, withOffscreen } from '../offscreen/document';
import { refreshTable } from '../store/table';

/** Regular expressions run in a worker of the offscreen document. */
export const refreshRows = (id: number) =>
  withOffscreen(() => refreshTable(id, (job) => askOffscreen('matchInWorker', job)));
