import { META_COLUMNS } from '../recipe/schema';
import type { Run } from '../store/records';
import { count } from '../words';

/** Pages that the recipe asked for failed or were refused. */
export const lostPages = ({ progress }: Run) => progress.failed + progress.refused;

/** The sites that links led to and the run might not enter, the most linked first. */
export function refusedSites({ progress }: Run): string[] {
  const counted = Object.entries(progress.otherSites).filter(([, links]) => links > 0);
  return counted.sort((a, b) => b[1] - a[1]).map(([site]) => site);
}

export function hasGaps(run: Run): boolean {
  return lostPages(run) > 0 || run.table.rows === 0 || run.table.filled.slice(0, -META_COLUMNS.length).includes(0);
}

/** A word or two for where the run stands. One with gaps never reads like a complete one. */
export function verdictOf(run: Run): { label: string; tone: 'busy' | 'good' | 'warn' | 'quiet' } {
  const what = run.trial ? 'Trial ' : '';
  const label = (text: string) => (what ? what + text.toLowerCase() : text);
  if (run.state === 'running') return { label: label('Running'), tone: 'busy' };
  if (run.state === 'paused') return { label: label('Paused'), tone: run.cause ? 'warn' : 'quiet' };
  if (run.state === 'stopped') return { label: label('Stopped early'), tone: 'warn' };
  if (run.table.rows === 0) return { label: label('Found nothing'), tone: 'warn' };
  if (hasGaps(run)) return { label: label('Finished with gaps'), tone: 'warn' };
  if (run.progress.skipped > 0 && !run.trial) return { label: 'Stopped at its limit', tone: 'quiet' };
  return { label: label('Finished'), tone: 'good' };
}

/** Sentences on where the table is not complete, the gravest first. */
export function findingsOf(run: Run): string[] {
  const { progress, table, state, cause } = run;
  const ended = state === 'finished' || state === 'stopped';
  const pages = (n: number) => count(n, 'page');
  const columns = table.columns.slice(0, -META_COLUMNS.length);
  const findings = [
    state === 'paused' && cause,
    state === 'stopped' && `Stopped with at least ${pages(progress.left)} not read.`,
    progress.failed > 0 && `${pages(progress.failed)} failed.`,
    progress.refused > 0 && `${count(progress.refused, 'page was', 'pages were')} refused.`,
    progress.skipped > 0 && `${count(progress.skipped, 'page was', 'pages were')} past the recipe’s limits.`,
    ended && table.emptyPages > 0 && `${pages(table.emptyPages)} held none of the picked items.`,
    ended &&
      table.rows === 0 &&
      progress.read > 0 &&
      'The site may have changed, or it draws its content with JavaScript, which a run does not execute.',
    ...columns.map((name, i) => {
      const empty = table.rows - (table.filled[i] ?? 0);
      return ended && empty > 0 && `“${name}” is empty in ${empty === table.rows ? 'every row' : count(empty, 'row')}.`;
    }),
    table.unconverted > 0 && `${count(table.unconverted, 'value')} kept as text, not being a clear number or date.`,
    ended && progress.emptyItems > 0 && `${count(progress.emptyItems, 'item')} with none of the columns left out.`,
  ];
  return findings.filter((finding) => typeof finding === 'string');
}

export function guardNote(cells: number): string {
  return `${count(cells, 'cell')} that a spreadsheet would run as a formula got a leading apostrophe.`;
}
