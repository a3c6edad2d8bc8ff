import { ClipboardList, FileDown, GitCompareArrows, Table2, Trash2 } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { byteSize, count, dateAndTime } from '../../lib/core/base/words';
import type { Run } from '../../lib/core/model/records';
import { isBefore, sizeOf } from '../../lib/data/store/runs';
import { worker } from '../../lib/runtime/rpc/messages';
import { dashboardHash } from '../../lib/runtime/rpc/screens';
import { Button } from '../shared/controls/button';
import { attempt } from '../shared/controls/toast';
import { RunCard } from '../shared/run/run-card';
import { ChangesView } from './changes/changes-view';
import { HealthCard } from './changes/health-card';
import { DeleteDialog } from './delete-dialog';
import { Report, saveReport } from './report';
import { RunTable } from './table/run-table';

const FINDINGS_SHOWN = 3;

const TABS = {
  rows: [Table2, 'Rows'],
  changes: [GitCompareArrows, 'Changes'],
  report: [ClipboardList, 'Report'],
} as const;

interface Props {
  run: Run;
  /** The recipe's other runs, newest first. */
  others: Run[];
  tab: string;
  children: ComponentChildren;
}

/** A run, with its rows, its changes or its report. The children stand beside its summary. */
export function RunView({ run, others, tab, children }: Props) {
  const { id, table } = run;
  const [deleting, setDeleting] = useState(false);
  // A run that was cut off may have stored pages that its rows do not show yet.
  const stale = run.state !== 'running' && table.revision !== run.progress.revision;
  useEffect(() => {
    if (stale) void attempt(() => worker.sendMessage('refreshRows', id));
  }, [id, stale]);
  const isMendable =
    !!run.alerts?.length && run.state === 'finished' && !others.some((each) => isBefore(run, each) && !each.trial);
  const tabs = (
    <>
      {Object.entries(TABS).map(([each, [icon, name]]) => (
        <Button
          key={each}
          look="quiet"
          icon={icon}
          pressed={each === tab}
          onClick={() => location.replace(dashboardHash(run.recipeId, id, each))}
        >
          {name}
        </Button>
      ))}
      {stale && <span class="soft">Updating the rows…</span>}
    </>
  );

  return (
    <>
      <div class="summary">
        <div class="card">
          <RunCard run={run} most={FINDINGS_SHOWN} isMending={isMendable}>
            <Button look="quiet" icon={Trash2} onClick={() => setDeleting(true)}>
              Delete run
            </Button>
          </RunCard>
        </div>
        {children}
      </div>
      {isMendable && <HealthCard run={run} />}
      {tab === 'changes' ? (
        <ChangesView run={run} others={others}>
          {tabs}
        </ChangesView>
      ) : tab === 'report' ? (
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
