import { ChevronLeft, ChevronRight, ClipboardList, FileDown, Table2, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { worker } from '../../lib/messages';
import type { Run } from '../../lib/store/records';
import { ROWS_PER_CHUNK, readChunks } from '../../lib/store/table';
import { count, dateAndTime } from '../../lib/words';
import { RunCard } from '../run/run-card';
import { Button } from '../shared/button';
import { DataTable } from '../shared/data-table';
import { attempt } from '../shared/toast';
import { useLive } from '../shared/use-live';
import { DeleteDialog } from './delete-dialog';
import { Report, saveReport } from './report';

const FINDINGS_SHOWN = 5;

/** A run, with its rows or its report. The children stand beside its summary. */
export function RunView({ run, children }: { run: Run; children: ComponentChildren }) {
  const { id, table } = run;
  const [wanted, setWanted] = useState(0);
  const [reporting, setReporting] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const last = Math.max(0, Math.ceil(table.rows / ROWS_PER_CHUNK) - 1);
  const chunk = Math.min(wanted, last);
  const shown = useLive(
    async () => ({ from: chunk * ROWS_PER_CHUNK + 1, rows: await readChunks(id, chunk, 1) }),
    [id, chunk],
  );
  // A run that was cut off may have stored pages that its rows do not show yet.
  const stale = run.state !== 'running' && table.revision !== run.progress.revision;
  useEffect(() => {
    if (stale) void attempt(() => worker.sendMessage('refreshRows', id));
  }, [id, stale]);

  return (
    <>
      <div class="summary">
        <div class="card">
          <RunCard run={run} most={FINDINGS_SHOWN}>
            <Button look="quiet" icon={Trash2} onClick={() => setDeleting(true)}>
              Delete run
            </Button>
          </RunCard>
        </div>
        {children}
      </div>
      <div class="views row">
        <Button look="quiet" icon={Table2} pressed={!reporting} onClick={() => setReporting(false)}>
          Rows
        </Button>
        <Button look="quiet" icon={ClipboardList} pressed={reporting} onClick={() => setReporting(true)}>
          Report
        </Button>
        <span class="grow" />
        {!reporting && last > 0 && shown && (
          <>
            <span class="soft">
              Rows {shown.from.toLocaleString('en')}–{(shown.from + shown.rows.length - 1).toLocaleString('en')} of{' '}
              {table.rows.toLocaleString('en')}
            </span>
            <Button
              icon={ChevronLeft}
              title="Earlier rows"
              disabled={chunk === 0}
              onClick={() => setWanted(chunk - 1)}
            />
            <Button
              icon={ChevronRight}
              title="Later rows"
              disabled={chunk === last}
              onClick={() => setWanted(chunk + 1)}
            />
          </>
        )}
        {reporting && (
          <Button icon={FileDown} onClick={() => saveReport(run)}>
            Save report
          </Button>
        )}
      </div>
      {reporting ? (
        <Report run={run} />
      ) : (
        <DataTable
          key={shown?.from}
          label="Rows"
          columns={table.columns}
          rows={shown?.rows ?? []}
          from={shown?.from}
          rowProps={(row) => ({ class: row.at(-1) === null ? undefined : 'failed' })}
        >
          {!table.rows && <p class="soft">No rows{run.state === 'running' ? ' yet' : ''}.</p>}
        </DataTable>
      )}
      {deleting && (
        <DeleteDialog
          title={`Delete the run of ${dateAndTime(run.startedAt)}?`}
          loses={`It holds ${count(table.rows, 'row')}. The recipe stays.`}
          onDelete={() => worker.sendMessage('deleteRun', id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
