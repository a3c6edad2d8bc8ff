import { compilePatternStep, type PatternJob } from './pattern';

/** Results go out this often, so that a silence means one value. */
const REPORT_EVERY_MS = 20;

self.onmessage = ({ data: { step, values, singly } }: MessageEvent<PatternJob & { singly: boolean }>) => {
  const apply = compilePatternStep(step);
  const done: string[] = [];
  let reportedAt = performance.now();
  postMessage(done);
  for (const [i, value] of values.entries()) {
    done.push(apply(value));
    if (!singly && i < values.length - 1 && performance.now() - reportedAt < REPORT_EVERY_MS) continue;
    postMessage(done.splice(0));
    reportedAt = performance.now();
  }
};
