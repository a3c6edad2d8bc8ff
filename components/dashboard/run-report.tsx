import { safeFileName } from '../../lib/core/base/file-names';
import { tabUrlFor } from '../../lib/core/base/practice-address';
import { count, formatTime } from '../../lib/core/base/text';
import { gapsOf, isListGap } from '../../lib/core/model/gaps';
import type { Run } from '../../lib/core/model/records';
import { ownColumns } from '../../lib/core/model/row';
import { isWebAddress } from '../../lib/core/url/address';
import { saveBlob } from '../../lib/data/download/save-file';
import { describeGap } from '../../lib/data/report/describe-gap';
import { loadReportDetails, type ReportGroup } from '../../lib/data/report/details';
import { notesOf } from '../../lib/data/report/notes';
import { reportText } from '../../lib/data/report/report-text';
import { showToast } from '../shared/controls/toast';
import { useLiveQuery } from '../shared/controls/use-live-query';

const MAX_LINES_SHOWN = 200;

export async function saveReport({ id, name: title, startedAt }: Run): Promise<void> {
  const name = safeFileName(title, ' report.txt', startedAt);
  await saveBlob(new Blob([await reportText(id)], { type: 'text/plain;charset=utf-8' }), name);
  showToast(`Saved the whole report as “${name}”.`);
}

export function RunReport({ run }: { run: Run }) {
  const { columns, filled, rows } = run.table;
  const {
    groups,
    log = [],
    logLength: logged = 0,
  } = useLiveQuery(() => loadReportDetails(run.id, MAX_LINES_SHOWN), [run.id]) ?? {};
  const [gaps, notes] = [gapsOf(run), notesOf(run)];
  return (
    <div class="report">
      <section class="card stack" aria-label="Columns">
        <h2>Columns</h2>
        {ownColumns(columns).map((name, i) => (
          <div key={name} class="fill">
            <span class="clip">{name}</span>
            <span class="soft">
              {filled[i]?.toLocaleString('en')} of {rows.toLocaleString('en')} filled
            </span>
            <progress aria-label={name} value={filled[i]} max={rows || 1} />
          </div>
        ))}
      </section>
      <div class="stack">
        {gaps.length > 0 && (
          <section class="card stack" aria-label="All gaps">
            <h2>Gaps</h2>
            <ul>
              {gaps.map((gap, i) => (
                <li key={i}>
                  {describeGap(gap, run)} {isListGap(gap) && <PageLink url={gap.url} />}
                </li>
              ))}
            </ul>
          </section>
        )}
        {notes.length > 0 && (
          <section class="card stack" aria-label="Notes">
            <h2>Notes</h2>
            <ul>
              {notes.map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
          </section>
        )}
        <section class="card stack" aria-label="Pages">
          <h2>Pages</h2>
          <p>{count(run.progress.read, 'page')} read.</p>
          {groups?.length === 0 && <p class="soft">None failed, was refused or was empty.</p>}
          {groups?.map((group, i) => (
            <ReportGroupList key={group.heading} {...group} open={i === 0} />
          ))}
        </section>
        <section class="card stack" aria-label="Log">
          <h2>Log</h2>
          <ul class="log">
            {log.toReversed().map(({ id, at, text }) => (
              <li key={id}>
                <time>{formatTime(at)}</time> {text}
              </li>
            ))}
            {logged > log.length && (
              <li class="soft">“Save report” has the {count(logged - log.length, 'earlier line')}.</li>
            )}
          </ul>
        </section>
      </div>
    </div>
  );
}

function ReportGroupList({ heading, pages, urls, isAction, open }: ReportGroup & { open: boolean }) {
  return (
    <details open={open}>
      <summary>
        {heading} <span class="soft">({count(pages, 'page')})</span>
      </summary>
      <ul>
        {urls.map((url) => (
          <li key={url}>{isAction ? url : <PageLink url={url} />}</li>
        ))}
        {pages > urls.length && (
          <li class="soft">“Save report” has the other {(pages - urls.length).toLocaleString('en')}.</li>
        )}
      </ul>
    </details>
  );
}

function PageLink({ url }: { url: string }) {
  if (!isWebAddress(url)) return <>{url}</>;
  return (
    <a href={tabUrlFor(url)} target="_blank" rel="noreferrer">
      {url}
    </a>
  );
}
