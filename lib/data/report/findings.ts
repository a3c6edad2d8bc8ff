import { count, shorten } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { ownColumns } from '../../core/model/row';
import { dayAndTime } from '../../core/model/schedule';
import { emptyPages, lostPages, shouldBeWhole } from '../../core/model/verdict';

const pages = (n: number) => count(n, 'page');

/** Sentences on where the table is not complete, the gravest first. */
export function findingsOf(run: Run, withColumns = true): string[] {
  const { progress, table, state } = run;
  const ended = state === 'finished' || state === 'stopped';
  const { jumps, unmatched } = table.paging;
  const labels = new Map(table.labels);
  const { pattern, nofollow, action } = table.shunned ?? {};
  const addresses = (n: number) => count(n, 'address was', 'addresses were');
  const { lostFiles = 0 } = progress;
  const kinds: [string, string] = !lostFiles
    ? ['page', 'pages']
    : lostFiles < lostPages(run)
      ? ['page or file', 'pages or files']
      : ['file', 'files'];
  const findings = [
    ...(run.deliveries ?? []).map(({ ok, says }) => !ok && says),
    !!run.scheduled?.missed &&
      `It was due ${dayAndTime(run.scheduled.due)}, when Chrome was closed or asleep, and ran later.`,
    progress.failed > 0 && `${count(progress.failed, ...kinds)} failed.`,
    progress.refused > 0 && `${count(progress.refused, ...kinds)} ${progress.refused > 1 ? 'were' : 'was'} refused.`,
    !!progress.broken &&
      `${count(progress.broken, 'address is', 'addresses are')} broken: ${progress.broken > 1 ? 'they' : 'it'} answered with an error.`,
    ...table.lacking.map(
      ({ column, count: n, examples }) =>
        ended &&
        `${count(n, 'row lacks', 'rows lack')} the required “${column}”, ${n > 1 ? 'the first ' : ''}at ${examples[0]}`,
    ),
    ...table.slow.map(
      ({ column, count: n }) =>
        `A regular expression of “${column}” took over a second, so ${count(n, 'value was', 'values were')} left without it.`,
    ),
    ended &&
      !!table.unsaved &&
      `${count(table.unsaved, 'file is', 'files are')} not saved yet. “Save files” in the column’s panel gets ${table.unsaved > 1 ? 'them' : 'it'}.`,
    ended &&
      !run.trial &&
      !progress.skipped &&
      !!table.cutShort &&
      `On ${pages(table.cutShort.pages)} the list goes on, and its next page was not read. Edit the recipe on ${table.cutShort.example} and choose “Point at Next”.`,
    ...totalFindings(run),
    ended && emptyPages(run) > 0 && `${pages(emptyPages(run))} held nothing of what was picked.`,
    ended &&
      progress.empty > 0 &&
      progress.empty === progress.read &&
      'The site may have changed, or it draws its content with JavaScript. Edit the recipe on that page, and Gleaner will check.',
    ...ownColumns(withColumns ? table.columns : []).map((name, i) => {
      const empty = table.rows - (table.filled[i] ?? 0);
      // Labels differ from page to page, and an audit is made to show what is missing.
      return (
        ended &&
        empty > (table.unread ?? 0) &&
        !labels.has(name) &&
        !run.alerts?.some((alert) => alert.name === name) &&
        !table.blanks?.includes(name) &&
        !table.lacking.some(({ column }) => column === name) &&
        !table.inspects &&
        `“${name}” is empty in ${empty === table.rows ? 'every row' : count(empty, 'row')}.`
      );
    }),
    !!table.garbled &&
      `${count(table.garbled, 'value has', 'values have')} letters that could not be read (\uFFFD). If the site’s own pages show them, give the page type an “encoding”, such as windows-1252.`,
    ...progress.surplus.map(
      ([name, times]) =>
        `“${name}” had more than one value ${times > 1 ? count(times, 'time') : 'once'}; the first was taken.`,
    ),
    table.paging.repeated > 0 &&
      `${count(table.paging.repeated, 'item was', 'items were')} on an earlier page too, and may be in the table twice.`,
    !!jumps && `Scrolling jumped ahead ${jumps > 1 ? count(jumps, 'time') : 'once'}, so rows may be missing.`,
    !!unmatched &&
      `${count(unmatched, 'item')} from before an interruption did not come again. If ${unmatched > 1 ? 'they have' : 'it has'} changed, ${unmatched > 1 ? 'they are' : 'it is'} in the table twice.`,
    progress.unlisted > 0 &&
      `${count(progress.unlisted, 'block')} beside the list’s items had the same columns, but did not count as items.`,
    ...table.kept.map(
      ({ column, count: n, examples: [example = ''] }) =>
        `${count(n, 'value')} of “${column}” kept as text, not being a clear ${table.types[table.columns.indexOf(column)] === 'date' ? 'date' : 'number'}: “${shorten(example, 40)}”${n > 1 ? ' and others' : ''}.`,
    ),
    !!nofollow && `${addresses(nofollow)} not followed, since the site marks the links “nofollow”.`,
    !!action && `${addresses(action)} not followed, since a visit might sign out or delete something.`,
    !!pattern && `${addresses(pattern)} left out by the recipe’s patterns.`,
    !!table.filtered && `${count(table.filtered, 'row')} left out by the recipe’s filters.`,
    !!table.duplicates && `${count(table.duplicates, 'duplicate')} left out.`,
    !!progress.unchanged && `${pages(progress.unchanged)} had not changed since the last run.`,
    ended && progress.emptyItems > 0 && `${count(progress.emptyItems, 'item')} with none of the columns left out.`,
  ];
  return findings.filter((finding) => typeof finding === 'string');
}

function totalFindings(run: Run): (string | false)[] {
  const { total, short, unstated } = run.table.paging;
  if (run.state === 'running' || run.trial) return [];
  const missing = total && shouldBeWhole(run) ? total.stated - total.found : 0;
  const compared = total && `${count(total.found, 'item')}; the site says ${total.stated.toLocaleString('en')}.`;
  const several = short.some(({ stated }) => stated !== total?.stated);
  return [
    !!compared && compared + (missing > 0 ? ` ${count(missing, 'is', 'are')} missing.` : ''),
    ...(several && shouldBeWhole(run) ? short : []).map(
      ({ found, stated, url }) => `${found} of ${count(stated, 'item')} at ${url}`,
    ),
    unstated > 0 && `The site’s total was not found on ${pages(unstated)}.`,
  ];
}
