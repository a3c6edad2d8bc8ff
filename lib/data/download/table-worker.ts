import { messageOf } from '../../core/base/errors';
import type { ExportFormat } from '../../core/base/export-formats';
import type { Run } from '../../core/model/records';
import type { Row } from '../../core/model/row';
import { loadComparison, summariseChanges } from '../compare/changes';
import { loadRowHistory } from '../compare/history';
import { computeColumnStats } from '../query/column-stats';
import { rowOrderOf } from '../query/order';
import type { TableView } from '../query/table-view';
import { exportChanges, exportRun, withLockedRun } from './export-run';

// Going through a million rows takes seconds, and the dashboard shares its thread with the popup and the runs.

const JOBS = {
  order: ({ run, view }: { run: Run; view: TableView }, signal: AbortSignal, progress: (share: number) => void) =>
    rowOrderOf(run, view, signal, progress),
  profile: ({ run, column }: { run: Run; column: string }, signal: AbortSignal) =>
    computeColumnStats(run, column, signal),
  changes: async ({ id, baseId }: { id: number; baseId: number }, signal: AbortSignal) =>
    summariseChanges(await loadComparison(id, baseId), signal),
  changesFile: ({ id, baseId, format }: { id: number; baseId: number; format: ExportFormat }) =>
    withLockedRun(id, (run) => exportChanges(run, format, baseId)),
  history: ({ id, ...wanted }: { id: number; row: Row; start?: string }, signal: AbortSignal) =>
    loadRowHistory(id, wanted, signal),
  file: ({ id, format, view }: { id: number; format: ExportFormat; view?: TableView }) =>
    withLockedRun(id, (run) => exportRun(run, format, view)),
};

export type TableJobs = typeof JOBS;
export type TableWorkerMessage = { share: number } | { result: unknown } | { fault: string };

const latest = new Map<string, AbortController>();

/** A job ends the one before it of its kind, where that can be ended. */
self.onmessage = async ({
  data: { job, data },
  ports: [port],
}: MessageEvent<{ job: keyof TableJobs; data: never }>) => {
  const answer = (message: TableWorkerMessage) => port?.postMessage(message);
  const life = new AbortController();
  latest.get(job)?.abort();
  latest.set(job, life);
  try {
    answer({ result: await JOBS[job](data, life.signal, (share) => answer({ share })) });
  } catch (error) {
    answer({ fault: messageOf(error) });
  }
};
