import { Download, Pause, Play, RotateCw, Square } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { folderOf } from '../../../lib/core/base/saved-file-names';
import { count, dateAndTime, duration, listed } from '../../../lib/core/base/words';
import { timeLeftMs } from '../../../lib/core/model/progress';
import type { Run } from '../../../lib/core/model/records';
import { lostPages, refusedSites } from '../../../lib/core/model/verdict';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { withSites } from '../../../lib/core/recipe/sites-of';
import { alertWords } from '../../../lib/data/compare/health';
import { tallyWords } from '../../../lib/data/compare/tally';
import { findingsOf } from '../../../lib/data/report/findings';
import { db } from '../../../lib/data/store/database';
import { saveRecipe } from '../../../lib/data/store/recipes';
import { isUnderWay } from '../../../lib/data/store/runs';
import { followsEveryLink } from '../../../lib/recipe-io/edit/start-changes';
import { worker } from '../../../lib/runtime/rpc/messages';
import { dashboardHash, openDashboard } from '../../../lib/runtime/rpc/screens';
import { Button } from '../controls/button';
import { useLive } from '../controls/use-live';
import { downloadRun, requestRun } from './actions';
import { AllowActions } from './allow-actions';
import { Standstill } from './standstill';
import { Verdict } from './verdict';

interface Props {
  run: Run;
  /** How many findings there is room for. */
  most: number;
  /** Its alerts are shown beside it. */
  isMending?: boolean;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** Where a run stands, where its table is not complete, and what can be done with it. */
export function RunCard({ run, most, isMending, children }: Props) {
  const { id, state, progress, table } = run;
  const copy = useLive(() => db.runRecipes.get(id), [id]);
  const findings = findingsOf(run);
  const done = progress.read + lostPages(run) - (progress.lostFiles ?? 0);
  const handled = progress.read + lostPages(run) + (progress.files ?? 0);
  const leftMs = state === 'running' ? timeLeftMs(progress) : undefined;
  useEffect(() => {
    if (state === 'finished' && !run.seen && !document.hidden) void db.runs.update(id, { seen: true });
  }, [id, state, run.seen]);

  return (
    <section class="run stack" aria-label={`Run of ${run.name}`}>
      <div class="row">
        <div role="status">
          <Verdict run={run} />
        </div>
        <span class="soft grow clip when">
          {leftMs ? `about ${duration(leftMs)} left` : dateAndTime(run.startedAt)}
        </span>
      </div>
      {isUnderWay(run) && <progress aria-label="Pages done" value={handled} max={handled + progress.left || 1} />}
      <dl class="figures">
        <Figure n={table.rows} one="row" many="rows" />
        <Figure n={done} one="page done" many="pages done" />
        {!!progress.files && <Figure n={progress.files} one="file" many="files" />}
        {state !== 'finished' && <Figure n={progress.left} one="left" many="left" />}
        <Figure n={lostPages(run)} one="failure" many="failures" />
      </dl>
      {copy && <Standstill run={run} recipe={copy.recipe} />}
      {!!progress.files && <p class="why soft">The files are under Downloads, in {folderOf(run)}.</p>}
      {run.changes && state === 'finished' && (
        <p>
          <Button look="link" onClick={() => openDashboard(dashboardHash(run.recipeId, id, 'changes'))}>
            {tallyWords(run.changes.tally)}
          </Button>{' '}
          <span class="soft">since {dateAndTime(run.changes.since)}</span>
        </p>
      )}
      {run.alerts?.[0] && !isMending && (
        <p class="caution">
          {alertWords(run.alerts[0])}{' '}
          <Button look="link" onClick={() => openDashboard(dashboardHash(run.recipeId))}>
            Look for it
          </Button>
        </p>
      )}
      {findings.length > 0 && (
        <ul class="findings">
          {findings.slice(0, most).map((finding) => (
            <li key={finding}>{finding}</li>
          ))}
          {findings.length > most && <li>{count(findings.length - most, 'more note')} in the report.</li>}
        </ul>
      )}
      {!isUnderWay(run) && <AllowSites run={run} />}
      {!isUnderWay(run) && <AllowActions run={run} />}
      <div class="row wrap">
        {state === 'running' && (
          <Button icon={Pause} onClick={() => worker.sendMessage('pauseRun', id)}>
            Pause
          </Button>
        )}
        {state === 'paused' && copy && (
          <Button look="primary" icon={Play} onClick={() => requestRun({ runId: id }, copy.recipe)}>
            Continue
          </Button>
        )}
        {isUnderWay(run) && (
          <Button icon={Square} onClick={() => worker.sendMessage('stopRun', id)}>
            Stop
          </Button>
        )}
        {state === 'finished' && progress.failed > 0 && copy && (
          <Button icon={RotateCw} onClick={() => requestRun({ runId: id, way: 'retry' }, copy.recipe)}>
            Retry failed pages
          </Button>
        )}
        <Button
          look={state === 'finished' && !run.trial ? 'primary' : undefined}
          icon={Download}
          title="Download CSV"
          disabled={!table.rows}
          onClick={() => downloadRun(id)}
        >
          {isUnderWay(run) ? undefined : 'Download CSV'}
        </Button>
        {children}
      </div>
    </section>
  );
}

function Figure({ n, one, many }: { n: number; one: string; many: string }) {
  return (
    <div>
      <dt class="soft">{n === 1 ? one : many}</dt>
      <dd>{n.toLocaleString('en')}</dd>
    </div>
  );
}

function AllowSites({ run }: { run: Run }) {
  const saved = useLive(() => db.recipes.get(run.recipeId), [run.recipeId]);
  const sites = refusedSites(run);
  const wider = saved && withSites(saved.recipe, sites);
  if (!saved || !wider || wider === saved.recipe) return null;

  async function allow(recipe: Recipe) {
    await saveRecipe(run.recipeId, { recipe });
    await requestRun({ recipeId: run.recipeId, trial: run.trial }, recipe);
  }

  // Every site links to others, and a crawl of one site is not short of anything for that.
  const wanders = followsEveryLink(saved.recipe) && !run.progress.refused;
  return (
    <p class={wanders ? 'soft' : 'caution'}>
      Links to other sites were not followed:{' '}
      {listed(sites.map((site) => `${site} (${run.progress.otherSites[site]})`))}.{' '}
      <Button look="link" onClick={() => allow(wider)}>
        {wanders ? 'Crawl' : 'Allow'} {sites.length > 1 ? 'them' : 'it'} {wanders ? 'too' : 'and run again'}
      </Button>
    </p>
  );
}
