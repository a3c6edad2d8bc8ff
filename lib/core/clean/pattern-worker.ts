import { messagePortRpc, serveRpc } from '../base/rpc';
import { compilePatternStep, type PatternJob } from './pattern';

/** Results are reported this often, so a long silence means that one value is slow. */
const REPORT_EVERY_MS = 20;

const api = {
  /** All results come as progress. The first, empty report says that the worker has started. */
  match({ step, values, oneByOne }: PatternJob & { oneByOne: boolean }, report: (results: string[]) => void): void {
    const apply = compilePatternStep(step);
    const unreported: string[] = [];
    let reportedAt = performance.now();
    report([]);
    for (const [i, value] of values.entries()) {
      unreported.push(apply(value));
      if (!oneByOne && i < values.length - 1 && performance.now() - reportedAt < REPORT_EVERY_MS) continue;
      report(unreported.splice(0));
      reportedAt = performance.now();
    }
  },
};

export type PatternWorkerApi = typeof api;

serveRpc(messagePortRpc(self), api);
