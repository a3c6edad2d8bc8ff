import type { PatternMatcher } from '../../core/clean/pattern';
import { refreshTable } from '../../data/store/table';
import { askOffscreen, withOffscreen } from './readers/offscreen-document';

/** Regular expressions run in a worker of the offscreen document. */
export const matchOffscreen: PatternMatcher = (job) => askOffscreen('matchInWorker', job);

export const refreshRows = (id: number) => withOffscreen(() => refreshTable(id, matchOffscreen));
