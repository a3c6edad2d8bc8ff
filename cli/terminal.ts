import { count, formatDuration } from '../lib/core/base/text';
import { lostPages } from '../lib/core/model/gaps';
import { expectedRowsOf, timeLeftMs } from '../lib/core/model/progress';
import type { Run } from '../lib/core/model/records';

/** Without a terminal there is no progress line, so a longer wait is announced to show that nothing hangs. */
const LONG_WAIT_MS = 20_000;
const CLEAR_LINE = '\r\x1b[K';

export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

let announced: number | undefined;

export function showProgress(run: Run): void {
  const { progress, table, waiting } = run;
  const waitMs = (waiting?.until ?? 0) - Date.now();
  if (!process.stderr.isTTY) {
    if (waitMs > LONG_WAIT_MS && announced !== waiting?.until)
      console.error(`Waiting ${formatDuration(waitMs)}, as ${waiting?.host} asked.`);
    announced = waiting?.until;
    return;
  }
  const leftMs = timeLeftMs(progress);
  const expectedRows = expectedRowsOf(run);
  const parts = [
    `${count(progress.read + lostPages(run), 'page')} done`,
    `${progress.left.toLocaleString('en')} left`,
    expectedRows ? `${table.rows.toLocaleString('en')} of ${count(expectedRows, 'row')}` : count(table.rows, 'row'),
    count(lostPages(run), 'failure'),
    ...(waitMs > 0
      ? [`waiting ${formatDuration(waitMs)} for ${waiting?.host}`]
      : leftMs
        ? [`about ${formatDuration(leftMs)}`]
        : []),
  ];
  process.stderr.write(CLEAR_LINE + parts.join(', ').slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
