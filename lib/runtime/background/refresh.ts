import type { PatternMatcher } from '../../core/clean/pattern';
import { refreshTable } from '../../data/store/table';
import { callOffscreen, withOffscreen } from './readers/offscreen-document';

/** Regular expressions run in a worker of the offscreen document. */
export const matchOffscreen: PatternMatcher = (job) => callOffscreen('matchPattern', job);

export const refreshRows = (id: number) => withOffscreen(() => refreshTable(id, matchOffscreen));
