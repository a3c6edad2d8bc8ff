import { safeFileName } from '../../lib/core/base/file-names';
import { tabUrlFor } from '../../lib/core/base/practice-address';
import { count, formatTime } from '../../lib/core/base/text';
import type { Run } from '../../lib/core/model/records';
import { ownColumns } from '../../lib/core/model/row';
import { isWebAddress } from '../../lib/core/url/address';
import { describeAlert } from '../../lib/data/compare/alerts';
import { saveBlob } from '../../lib/data/download/save-file';
import { loadReportDetails, type ReportGroup } from '../../lib/data/report/details';
import { findingsOf } from '../../lib/data/report/findings';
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
  const findings = [
    ...(run.alerts ?? []).map(describeAlert),
    ...findingsOf(run).flatMap(({ kind, text }) => (kind === 'empty-column' ? [] : text)),
  ];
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
        <section class="card stack" aria-label="Pages">
          <h2>Pages</h2>
          <p>{[`${count(run.progress.read, 'page')} read.`, ...findings].join(' ')}</p>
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

function ReportGroupList({ heading, pages, urls, open }: ReportGroup & { open: boolean }) {
  return (
    <details open={open}>
      <summary>
        {heading} <span class="soft">({count(pages, 'page')})</span>
      </summary>
      <ul>
        {urls.map((url) => (
          <li key={url}>
            {isWebAddress(url) ? (
              <a href={tabUrlFor(url)} target="_blank" rel="noreferrer">
                {url}
              </a>
            ) : (
              url
            )}
          </li>
        ))}
        {pages > urls.length && (
          <li class="soft">“Save report” has the other {(pages - urls.length).toLocaleString('en')}.</li>
        )}
      </ul>
    </details>
  );
}
