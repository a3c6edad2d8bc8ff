import type { Format } from '../../core/base/formats';
import { messageOf } from '../../core/base/words';
import type { Run } from '../../core/model/records';
import type { Row } from '../../core/model/row';
import { comparisonFor, summarise } from '../compare/changes';
import { historyOf } from '../compare/history';
import { orderOf } from '../query/order';
import { profileOf } from '../query/profile';
import type { View } from '../query/view';
import { fileOfChanges, fileOfRun, withTable } from './run-file';

// Going through a million rows takes seconds, and the dashboard shares its thread with the popup and the runs.

const JOBS = {
  order: ({ run, view }: { run: Run; view: View }, signal: AbortSignal, progress: (share: number) => void) =>
    orderOf(run, view, signal, progress),
  profile: ({ run, column }: { run: Run; column: string }, signal: AbortSignal) => profileOf(run, column, signal),
  changes: async ({ id, baseId }: { id: number; baseId: number }, signal: AbortSignal) =>
    summarise(await comparisonFor(id, baseId), signal),
  changesFile: ({ id, baseId, format }: { id: number; baseId: number; format: Format }) =>
    withTable(id, (run) => fileOfChanges(run, format, baseId)),
  history: ({ id, ...wanted }: { id: number; row: Row; start?: string }, signal: AbortSignal) =>
    historyOf(id, wanted, signal),
  file: ({ id, format, view }: { id: number; format: Format; view?: View }) =>
    withTable(id, (run) => fileOfRun(run, format, view)),
};

export type ViewJobs = typeof JOBS;
export type ViewAnswer = { share: number } | { result: unknown } | { fault: string };

const latest = new Map<string, AbortController>();

/** A job ends the one before it of its kind, where that can be ended. */
self.onmessage = async ({ data: { job, data }, ports: [port] }: MessageEvent<{ job: keyof ViewJobs; data: never }>) => {
  const answer = (message: ViewAnswer) => port?.postMessage(message);
  const life = new AbortController();
  latest.get(job)?.abort();
  latest.set(job, life);
  try {
    answer({ result: await JOBS[job](data, life.signal, (share) => answer({ share })) });
  } catch (error) {
    answer({ fault: messageOf(error) });
  }
};
