import { count } from '../base/text';
import type { AuditSummary, ListGap } from './list-evidence';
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

/** False for a trial, and for a run that a limit has cut short. Those are meant to leave their lists unfinished. */
function shouldBeWhole({ state, trial, progress, table: { paging } }: Run): boolean {
  const isCutShort = progress.skipped > 0 && (!!paging.endings.skipped || !Object.keys(paging.endings).length);
  return state === 'finished' && !trial && !isCutShort && !progress.found;
}

/** Returns the first few of the audit's gaps, and how many there are. */
export function listGapsOf(run: Run): Pick<AuditSummary, 'gaps' | 'gapCount'> {
  const { paging, cutShort } = run.table;
  if (!shouldBeWhole(run)) return { gaps: [], gapCount: 0 };
  if (paging.audit) return paging.audit;
  // A table from version 0.1.0 has no audit, and noted these two kinds of gap.
  const gaps: ListGap[] = (paging.endings.limit ? [] : (paging.short ?? [])).map((count) => ({
    kind: 'count',
    type: '',
    ...count,
  }));
  if (cutShort)
    gaps.push({
      kind: 'way-forward',
      type: '',
      url: cutShort.example,
      pageNo: 1,
      way: { kind: 'page-number', pageNo: 2 },
    });
  return { gaps, gapCount: gaps.length };
}

/** A header, or rows that only name failures, is no table. */
export const hasValues = ({ progress, table }: Run) =>
  progress.read > progress.empty && ownColumns(table.filled).some(Boolean);

export function hasGaps(run: Run): boolean {
  const { rows, columns, filled, labels, lacking, slow, paging, inspects } = run.table;
  const isBlank = (name: string, i: number) =>
    !filled[i] && !run.table.blanks?.includes(name) && !labels.some(([label]) => label === name);

  return (
    lostPages(run) > 0 ||
    emptyPages(run) > 0 ||
    listGapsOf(run).gapCount > 0 ||
    !!paging.jumps ||
    rows === 0 ||
    !!run.alerts?.length ||
    !!run.table.unsaved ||
    lacking.length + slow.length > 0 ||
    (!inspects && ownColumns(columns).some(isBlank))
  );
}

/** Returns what shows that a run without gaps has all of its rows, if anything does. */
function proofOf({ progress, table: { paging } }: Run): string | undefined {
  const { audit, total } = paging;
  if (!audit || audit.proven < audit.lists) return;
  const { lists, proof } = audit;
  const addresses = progress.listed?.all ?? 0;
  if (!proof)
    return audit.readsOnlyStarts
      ? addresses > 1
        ? `all ${count(addresses, 'address', 'addresses')} read`
        : 'the address was read'
      : undefined;
  if (lists > 1 && total && audit.counted === lists)
    return `${count(total.found, 'row')} in ${count(lists, 'list')}; the site says ${total.stated.toLocaleString('en')}`;
  if (lists > 1) return `the site confirms the end of all ${count(lists, 'list')}`;
  switch (proof.kind) {
    case 'total':
      return `${count(proof.items, 'row')}; the site says ${proof.items.toLocaleString('en')}`;
    case 'last-page':
      return `page ${proof.pageNo.toLocaleString('en')} of ${proof.pageNo.toLocaleString('en')}`;
    case 'next-disabled':
      return 'Next is disabled';
    case 'no-more-data':
      return 'the API has no more';
  }
}

export interface Verdict {
  kind: 'running' | 'paused' | 'stopped' | 'nothing' | 'gaps' | 'limit' | 'finished' | 'complete';
  label: string;
  tone: 'busy' | 'good' | 'warn' | 'quiet';
  /** For a complete run, such as "430 rows; the site says 430". */
  proof?: string;
}

/** Says where the run stands, in the words that every screen and the command use. */
export function verdictOf(run: Run): Verdict {
  const label = (text: string) => (run.trial ? `Trial ${text.toLowerCase()}` : text);
  if (run.state === 'running') return { kind: 'running', label: label('Running'), tone: 'busy' };
  if (run.state === 'paused') return { kind: 'paused', label: label('Paused'), tone: run.pause ? 'warn' : 'quiet' };
  if (run.state === 'stopped') return { kind: 'stopped', label: label('Stopped early'), tone: 'warn' };
  if (run.table.rows === 0)
    return { kind: 'nothing', label: label(run.table.filtered ? 'Kept no row' : 'Found nothing'), tone: 'warn' };
  if (hasGaps(run)) return { kind: 'gaps', label: label('Finished with gaps'), tone: 'warn' };
  const { endings } = run.table.paging;
  const isLimited = run.progress.skipped > 0 || endings.limit || endings['only-page'] || endings['late-start'];
  if (isLimited && !run.trial && !run.progress.found)
    return { kind: 'limit', label: 'Stopped at its limit', tone: 'quiet' };
  const proof = shouldBeWhole(run) ? proofOf(run) : undefined;
  return proof
    ? { kind: 'complete', label: 'Complete', tone: 'good', proof }
    : { kind: 'finished', label: label('Finished'), tone: 'good' };
}
