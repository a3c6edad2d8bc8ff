import { timeLeftMs } from '../lib/crawl/progress';
import { findingsOf, guardNote, lostPages, refusedSites, verdictOf } from '../lib/report/verdict';
import type { Run } from '../lib/store/records';
import { count, duration, listed } from '../lib/words';

const CLEAR_LINE = '\r\x1b[K';

export function showProgress(run: Run): void {
  if (!process.stderr.isTTY) return;
  const { progress, table } = run;
  const leftMs = timeLeftMs(progress);
  const parts = [
    `${count(progress.read + lostPages(run), 'page')} done`,
    `${progress.left.toLocaleString('en')} left`,
    count(table.rows, 'row'),
    count(lostPages(run), 'failure'),
    ...(leftMs ? [`about ${duration(leftMs)}`] : []),
  ];
  process.stderr.write(CLEAR_LINE + parts.join(', ').slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
}

export function printReport(run: Run, guarded: number, file?: string): void {
  const sites = refusedSites(run);
  const lines = [
    `${verdictOf(run).label}: ${count(run.table.rows, 'row')} from ${count(run.progress.read, 'page')}${file ? `, in ${file}` : ''}.`,
    ...findingsOf(run),
    ...(sites.length ? [`To follow the links to ${listed(sites, 10)}, add them to "crawl.sites" in the recipe.`] : []),
    ...(guarded ? [guardNote(guarded)] : []),
    ...run.table.errors.flatMap((error) => error.split('\n')).map((error) => `  ${error}`),
  ];
  // Some of this is a site's own text, and a terminal obeys control characters.
  console.error(lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n'));
}
