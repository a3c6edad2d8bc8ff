import { count, shorten } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { ownColumns } from '../../core/model/row';
import { dayAndTime } from '../../core/model/schedule';
import { emptyPages, listGapsOf, lostPages, verdictOf } from '../../core/model/verdict';
import { describeListGap } from './list-gaps';

type FindingKind =
  | 'delivery-failed'
  | 'started-late'
  | 'pages-failed'
  | 'pages-refused'
  | 'broken-addresses'
  | 'required-missing'
  | 'pattern-timeout'
  | 'files-unsaved'
  | 'list-gap'
  | 'stated-total'
  | 'merged-items'
  | 'total-not-found'
  | 'empty-pages'
  | 'all-pages-empty'
  | 'empty-column'
  | 'garbled-text'
  | 'several-values'
  | 'repeated-items'
  | 'scroll-jumped'
  | 'items-not-seen-again'
  | 'unlisted-blocks'
  | 'kept-as-text'
  | 'skipped-nofollow'
  | 'skipped-action'
  | 'skipped-pattern'
  | 'filtered-rows'
  | 'duplicate-rows'
  | 'unchanged-pages'
  | 'empty-items';

interface Finding {
  kind: FindingKind;
  text: string;
}

const pages = (n: number) => count(n, 'page');
const times = (n: number) => (n > 1 ? count(n, 'time') : 'once');
const hasEnded = ({ state }: Run) => state === 'finished' || state === 'stopped';

/** Returns where the run's table is incomplete or doubtful, the most serious finding first. */
export function findingsOf(run: Run): Finding[] {
  return [
    ...watchFindings(run),
    ...lostPageFindings(run),
    ...ruleFindings(run),
    ...unreadFindings(run),
    ...listFindings(run),
    ...emptyFindings(run),
    ...doubtfulValueFindings(run),
    ...leftOutFindings(run),
  ];
}

function* watchFindings({ deliveries = [], scheduled }: Run): Generator<Finding> {
  for (const { ok, says } of deliveries) if (!ok) yield { kind: 'delivery-failed', text: says };
  if (scheduled?.missed)
    yield {
      kind: 'started-late',
      text: `It was due ${dayAndTime(scheduled.due)}, when Chrome was closed or asleep, and ran later.`,
    };
}

function* lostPageFindings(run: Run): Generator<Finding> {
  const { failed, refused, broken, lostFiles = 0 } = run.progress;
  const nouns: [string, string] = !lostFiles
    ? ['page', 'pages']
    : lostFiles < lostPages(run)
      ? ['page or file', 'pages or files']
      : ['file', 'files'];
  if (failed > 0) yield { kind: 'pages-failed', text: `${count(failed, ...nouns)} failed.` };
  if (refused > 0)
    yield { kind: 'pages-refused', text: `${count(refused, ...nouns)} ${refused > 1 ? 'were' : 'was'} refused.` };
  if (broken)
    yield {
      kind: 'broken-addresses',
      text: `${count(broken, 'address is', 'addresses are')} broken: ${broken > 1 ? 'they' : 'it'} answered with an error.`,
    };
}

function* ruleFindings(run: Run): Generator<Finding> {
  for (const { column, count: n, examples } of hasEnded(run) ? run.table.lacking : [])
    yield {
      kind: 'required-missing',
      text: `${count(n, 'row lacks', 'rows lack')} the required “${column}”, ${n > 1 ? 'the first ' : ''}at ${examples[0]}`,
    };
  for (const { column, count: n } of run.table.slow)
    yield {
      kind: 'pattern-timeout',
      text: `A regular expression of “${column}” took over a second, so ${count(n, 'value was', 'values were')} left without it.`,
    };
}

function* unreadFindings(run: Run): Generator<Finding> {
  if (!hasEnded(run)) return;
  const { unsaved } = run.table;
  if (unsaved)
    yield {
      kind: 'files-unsaved',
      text: `${count(unsaved, 'file is', 'files are')} not saved yet. “Save files” in the column’s panel gets ${unsaved > 1 ? 'them' : 'it'}.`,
    };
}

function* listFindings(run: Run): Generator<Finding> {
  const { gaps, gapCount } = listGapsOf(run);
  for (const gap of gaps) yield { kind: 'list-gap', text: describeListGap(gap) };
  if (gapCount > gaps.length)
    yield { kind: 'list-gap', text: `There are ${count(gapCount - gaps.length, 'more such gap')}.` };
  if (run.state === 'running' || run.trial) return;
  const { total, unstated } = run.table.paging;
  if (total && !gapCount && verdictOf(run).kind !== 'complete')
    yield {
      kind: 'stated-total',
      text: `${count(total.found, 'row')}; the site says ${total.stated.toLocaleString('en')}.`,
    };
  if (unstated > 0) yield { kind: 'total-not-found', text: `The site’s total was not found on ${pages(unstated)}.` };
}

function* emptyFindings(run: Run): Generator<Finding> {
  if (!hasEnded(run)) return;
  const { progress, table, alerts = [] } = run;
  if (emptyPages(run) > 0)
    yield { kind: 'empty-pages', text: `${pages(emptyPages(run))} held nothing of what was picked.` };
  if (progress.empty > 0 && progress.empty === progress.read)
    yield {
      kind: 'all-pages-empty',
      text: 'The site may have changed, or it draws its content with JavaScript. Edit the recipe on that page, and Gleaner will check.',
    };
  // An audit is made to show what is missing.
  if (table.inspects) return;
  // Labels differ from page to page. The other columns are blank on purpose, or are reported elsewhere.
  const exempt = new Set([
    ...table.labels.map(([column]) => column),
    ...(table.blanks ?? []),
    ...alerts.map(({ name }) => name),
    ...table.lacking.map(({ column }) => column),
  ]);
  for (const [i, name] of ownColumns(table.columns).entries()) {
    const empty = table.rows - (table.filled[i] ?? 0);
    if (empty > (table.unread ?? 0) && !exempt.has(name))
      yield {
        kind: 'empty-column',
        text: `“${name}” is empty in ${empty === table.rows ? 'every row' : count(empty, 'row')}.`,
      };
  }
}

function* doubtfulValueFindings({ progress, table }: Run): Generator<Finding> {
  const { repeated, merged, jumps, unmatched } = table.paging;
  if (table.garbled)
    yield {
      kind: 'garbled-text',
      text: `${count(table.garbled, 'value has', 'values have')} letters that could not be read (\uFFFD). If the site’s own pages show them, give the page type an “encoding”, such as windows-1252.`,
    };
  for (const [name, n] of progress.surplus)
    yield { kind: 'several-values', text: `“${name}” had more than one value ${times(n)}; the first was taken.` };
  if (merged)
    yield {
      kind: 'merged-items',
      text: `${count(merged, 'item')} came again on a later page, and ${merged > 1 ? 'are' : 'is'} in the table once.`,
    };
  if (repeated)
    yield {
      kind: 'repeated-items',
      text: `${count(repeated, 'item was', 'items were')} on an earlier page too, and may be in the table twice.`,
    };
  if (jumps) yield { kind: 'scroll-jumped', text: `Scrolling jumped ahead ${times(jumps)}, so rows may be missing.` };
  if (unmatched)
    yield {
      kind: 'items-not-seen-again',
      text: `${count(unmatched, 'item')} from before an interruption did not come again. If ${unmatched > 1 ? 'they have' : 'it has'} changed, ${unmatched > 1 ? 'they are' : 'it is'} in the table twice.`,
    };
  if (progress.unlisted > 0)
    yield {
      kind: 'unlisted-blocks',
      text: `${count(progress.unlisted, 'block')} beside the list’s items had the same columns, but did not count as items.`,
    };
  for (const { column, count: n, examples } of table.kept) {
    const type = table.types[table.columns.indexOf(column)] === 'date' ? 'date' : 'number';
    yield {
      kind: 'kept-as-text',
      text: `${count(n, 'value')} of “${column}” kept as text, not being a clear ${type}: “${shorten(examples[0] ?? '', 40)}”${n > 1 ? ' and others' : ''}.`,
    };
  }
}

function* leftOutFindings(run: Run): Generator<Finding> {
  const { filtered, duplicates, shunned: { pattern, nofollow, action } = {} } = run.table;
  const { unchanged, emptyItems } = run.progress;
  const addresses = (n: number) => count(n, 'address was', 'addresses were');
  if (nofollow)
    yield {
      kind: 'skipped-nofollow',
      text: `${addresses(nofollow)} not followed, since the site marks the links “nofollow”.`,
    };
  if (action)
    yield {
      kind: 'skipped-action',
      text: `${addresses(action)} not followed, since a visit might sign out or delete something.`,
    };
  if (pattern) yield { kind: 'skipped-pattern', text: `${addresses(pattern)} left out by the recipe’s patterns.` };
  if (filtered) yield { kind: 'filtered-rows', text: `${count(filtered, 'row')} left out by the recipe’s filters.` };
  if (duplicates) yield { kind: 'duplicate-rows', text: `${count(duplicates, 'duplicate')} left out.` };
  if (unchanged) yield { kind: 'unchanged-pages', text: `${pages(unchanged)} had not changed since the last run.` };
  if (hasEnded(run) && emptyItems > 0)
    yield { kind: 'empty-items', text: `${count(emptyItems, 'item')} with none of the columns left out.` };
}
