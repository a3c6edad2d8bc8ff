import { timeLeftMs } from '../lib/crawl/progress';
import { lostPages } from '../lib/report/verdict';
import type { Run } from '../lib/store/records';
import { count, duration } from '../lib/words';

const CLEAR_LINE = '\r\x1b[K';

export function showProgress(run: Run): void {
  if (!process.stderr.isTTY) return;
  const { progress, table, waiting } = run;
  const waitMs = (waiting?.until ?? 0) - Date.now();
  const leftMs = timeLeftMs(progress);
  const parts = [
    `${count(progress.read + lostPages(run), 'page')} done`,
    `${progress.left.toLocaleString('en')} left`,
    count(table.rows, 'row'),
    count(lostPages(run), 'failure'),
    ...(waitMs > 0
      ? [`waiting ${duration(waitMs)} for ${waiting?.host}`]
      : leftMs
        ? [`about ${duration(leftMs)}`]
        : []),
  ];
  process.stderr.write(CLEAR_LINE + parts.join(', ').slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}
