import { count, formatList, formatTime } from '../../core/base/text';
import { ownColumns } from '../../core/model/row';
import { refusedSites, verdictOf } from '../../core/model/verdict';
import { describeAlert } from '../compare/alerts';
import { loadRun } from '../store/runs';
import { withUnsavedPauses } from '../store/unsaved-pause';
import { loadReportDetails } from './details';
import { findingsOf } from './findings';
import { whyStopped } from './why-stopped';

/** Returns a run's report as plain text, with at most `max` addresses for each reason and `max` lines of the log. */
export async function reportText(id: number, max?: number): Promise<string> {
  const [{ run: stored, recipe }, { groups, log, logLength: logged }] = await Promise.all([
    loadRun(id),
    loadReportDetails(id, max),
  ]);
  const [run = stored] = await withUnsavedPauses([stored]);
  const { table, progress, pause } = run;
  const sites = refusedSites(run);
  const indented = (lines: string[], more = 0) =>
    [...lines, ...(more ? [`and ${count(more, 'more', 'more')}`] : [])].map((line) => `  ${line}`);
  const lines = [
    `${verdictOf(run).label}: ${count(table.rows, 'row')} from ${count(progress.read, 'page')}${progress.files ? `, and ${count(progress.files, 'file')} saved` : ''}.`,
    whyStopped(run, recipe) ?? '',
    ...indented(pause?.url ? [pause.url] : []),
    ...(run.alerts ?? []).map(describeAlert),
    ...findingsOf(run).map(({ text }) => text),
    ...(sites.length
      ? [`To follow the links to ${formatList(sites, 10)}, add them to "crawl.sites" in the recipe.`]
      : []),
    'Columns:',
    ...indented(
      ownColumns(table.columns).map(
        (name, i) => `${name}: ${table.filled[i]?.toLocaleString('en')} of ${table.rows.toLocaleString('en')} filled`,
      ),
    ),
    ...groups.flatMap(({ heading, pages, urls }) => [
      `${heading} (${count(pages, 'page')})`,
      ...indented(urls, pages - urls.length),
    ]),
    logged > log.length ? `Log, the last ${log.length} of ${count(logged, 'line')}:` : 'Log:',
    ...indented(log.map(({ at, text }) => `${formatTime(at)} ${text}`)),
  ];
  // Some of this is a site's own text, and a terminal obeys control characters.
  return `${lines
    .filter(Boolean)
    .map((line) => line.replace(/\p{Cc}/gu, ' '))
    .join('\n')}\n`;
}
