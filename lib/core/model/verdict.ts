import type { Run } from './records';
import { ownColumns } from './row';

/** Counts the pages that the recipe asked for and that failed or were refused. */
export const lostPages = ({ progress }: Run) => progress.failed + progress.refused;

/** Pages that held nothing, other than those after the end of a list. */
export const emptyPages = ({ progress, table }: Run) => Math.max(0, progress.empty - table.paging.emptyTails);

/** The sites that links led to and the run might not enter, the most linked first. */
export function refusedSites({ progress }: Run): string[] {
  const counted = Object.entries(progress.otherSites).filter(([, links]) => links > 0);
  return counted.sort((a, b) => b[1] - a[1]).map(([site]) => site);
}

/** A trial or a limit is meant to end short of the site's total. */
export function shouldBeWhole({ state, trial, progress, table: { paging } }: Run): boolean {
  const cutShort = progress.skipped > 0 && (!!paging.endings.skipped || !Object.keys(paging.endings).length);
  return state === 'finished' && !trial && !cutShort && !paging.endings.limit;
}

/** A header, or rows that only name failures, is no table. */
export const hasValues = ({ progress, table }: Run) =>
  progress.read > progress.empty && ownColumns(table.filled).some(Boolean);

export function hasGaps(run: Run): boolean {
  const { rows, columns, filled, labels, lacking, slow, paging, inspects } = run.table;
  const isBlank = (name: string, i: number) =>
    !filled[i] && !run.table.blanks?.includes(name) && !labels.some(([label]) => label === name);
  const short = shouldBeWhole(run) && paging.short.length > 0;
  return (
    lostPages(run) > 0 ||
    emptyPages(run) > 0 ||
    short ||
    !!paging.jumps ||
    rows === 0 ||
    !!run.alerts?.length ||
    !!run.table.unsaved ||
    lacking.length + slow.length > 0 ||
    (!inspects && ownColumns(columns).some(isBlank))
  );
}

/** A word or two for where the run stands. One with gaps never reads like a complete one. */
export function verdictOf(run: Run): { label: string; tone: 'busy' | 'good' | 'warn' | 'quiet' } {
  const label = (text: string) => (run.trial ? `Trial ${text.toLowerCase()}` : text);
  if (run.state === 'running') return { label: label('Running'), tone: 'busy' };
  if (run.state === 'paused') return { label: label('Paused'), tone: run.pause ? 'warn' : 'quiet' };
  if (run.state === 'stopped') return { label: label('Stopped early'), tone: 'warn' };
  if (run.table.rows === 0) return { label: label(run.table.filtered ? 'Kept no row' : 'Found nothing'), tone: 'warn' };
  if (hasGaps(run)) return { label: label('Finished with gaps'), tone: 'warn' };
  if ((run.progress.skipped > 0 || run.table.paging.endings.limit) && !run.trial && !run.progress.found)
    return { label: 'Stopped at its limit', tone: 'quiet' };
  return { label: label('Finished'), tone: 'good' };
}
