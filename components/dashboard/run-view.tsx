import { ClipboardList, FileDown, Table2, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { worker } from '../../lib/messages';
import type { Run } from '../../lib/store/records';
import { sizeOf } from '../../lib/store/runs';
import { byteSize, count, dateAndTime } from '../../lib/words';
import { RunCard } from '../run/run-card';
import { Button } from '../shared/button';
import { attempt } from '../shared/toast';
import { RunTable } from '../table/run-table';
import { DeleteDialog } from './delete-dialog';
import { Report, saveReport } from './report';

const FINDINGS_SHOWN = 3;

/** A run, with its rows or its report. The children stand beside its summary. */
export function RunView({ run, children }: { run: Run; children: ComponentChildren }) {
  const { id, table } = run;
  const [reporting, setReporting] = useState(false);
  const [deleting, setDeleting] = useState(false);
  // A run that was cut off may have stored pages that its rows do not show yet.
  const stale = run.state !== 'running' && table.revision !== run.progress.revision;
  useEffect(() => {
    if (stale) void attempt(() => worker.sendMessage('refreshRows', id));
  }, [id, stale]);
  const tabs = (
    <>
      <Button look="quiet" icon={Table2} pressed={!reporting} onClick={() => setReporting(false)}>
        Rows
      </Button>
      <Button look="quiet" icon={ClipboardList} pressed={reporting} onClick={() => setReporting(true)}>
        Report
      </Button>
      {stale && <span class="soft">Updating the rows…</span>}
    </>
  );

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
      {reporting ? (
        <>
          <div class="views row">
            {tabs}
            <span class="grow" />
            <Button icon={FileDown} onClick={() => saveReport(run)}>
              Save report
            </Button>
          </div>
          <Report run={run} />
        </>
      ) : (
        <RunTable run={run}>{tabs}</RunTable>
      )}
      {deleting && (
        <DeleteDialog
          title={`Delete the run of ${dateAndTime(run.startedAt)}?`}
          loses={`It holds ${count(table.rows, 'row')}, about ${byteSize(sizeOf(run))}. The recipe${run.progress.files ? ' and the saved files stay' : ' stays'}.`}
          onDelete={() => worker.sendMessage('deleteRun', id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
