import { messageOf } from '../../core/base/errors';
import { count } from '../../core/base/text';
import type { ChangeCounts, Delivery, Destination, Run, Watch } from '../../core/model/records';
import { emptyPages, hasValues, lostPages } from '../../core/model/verdict';
import { describeAlert } from '../../data/compare/alerts';
import { type Baseline, baselineRuns, wasDelivered } from '../../data/compare/baseline';
import { describeChangeCounts, hasChanges } from '../../data/compare/change-labels';
import { loadComparison, summariseChanges } from '../../data/compare/changes';
import { destinationsOf, expiredRuns } from '../../data/compare/retention';
import { db } from '../../data/store/database';
import { activeWatches } from '../../data/store/recipes';
import { addToLog, isBefore, loadRun, removeRun, runsOf } from '../../data/store/runs';
import { withTableLock } from '../../data/store/table';
import { deliver } from './deliver';
import { notify } from './notify';
import { withOffscreen } from './readers/offscreen-document';
import { refreshRows } from './refresh';

/** A run and those that it is compared with may have been stored before their rules last changed. */
export async function refreshCompared(id: number, since?: Baseline): Promise<void> {
  const { run } = await loadRun(id);
  for (const each of [run, ...(await baselineRuns(run, since))]) await refreshRows(each.id);
}

/** What a watched recipe's run is followed by. It is owed until it is done, so a worker that is stopped does it again. */
export function afterRun(id: number): Promise<void> {
  return withOffscreen(async () => {
    const recipeId = (await db.runs.get(id))?.recipeId ?? 0;
    // What a run delivers depends on how the delivery before it ended.
    await navigator.locks.request(`deliveries ${recipeId}`, async () => {
      const watch = (await activeWatches()).find((each) => each.recipeId === recipeId) ?? { recipeId };
      await followUp(id, watch).catch((error) =>
        db.runs.update(id, {
          deliveries: [{ ok: false, says: `What should follow the run failed: ${messageOf(error)}` }],
        }),
      );
      await db.runs.update(id, { owed: undefined });
    });
  });
}

async function compare(id: number, since?: Baseline) {
  await refreshCompared(id, since);
  const comparison = await loadComparison(id, since);
  const [{ run }, [base]] = [comparison, comparison.earlier];
  return { run, base, tally: base && (await summariseChanges(comparison)).tally };
}

async function followUp(id: number, watch: Watch): Promise<void> {
  const { run, base, tally } = await compare(id);
  await db.runs.update(id, { changes: base && tally && { tally, since: base.startedAt } });
  const deliveries: Delivery[] = [];
  for (const to of destinationsOf(watch)) {
    const outcome = (await withheld(run, watch, to, tally)) ?? (await deliver(run, watch, to));
    await addToLog(id, outcome.says);
    deliveries.push({ ...outcome, to });
  }
  await db.runs.update(id, { deliveries });
  const news = newsOf({ ...run, deliveries }, tally, base);
  if (run.scheduled && news.length) await notify(run, news, tally && !run.alerts?.length ? 'changes' : 'rows');
  const upToThis = (await runsOf(run.recipeId)).flatMap((each) =>
    each.id === id ? { ...each, owed: false } : isBefore(each, run) ? each : [],
  );
  for (const old of expiredRuns(upToThis, watch)) await withTableLock(old.id, () => removeRun(old.id));
}

/** Why the run does not go to a destination, if it does not. `usual` are its changes since the previous run. */
async function withheld(
  run: Run,
  { only }: Watch,
  to: Destination,
  usual?: ChangeCounts,
): Promise<Delivery | undefined> {
  const place = to === 'folder' ? 'saved' : 'sent';
  // The receiver would replace its table with an empty one.
  if (!hasValues(run) && lostPages(run) + emptyPages(run) > 0)
    return { ok: false, says: `Not ${place}, since the run found no rows.` };
  if (!only) return;
  const later = (await runsOf(run.recipeId)).filter((each) => isBefore(run, each) && !each.restored);
  if (later.some((each) => wasDelivered(each, to)))
    return { ok: true, says: `Not ${place}, since a later run has been.` };
  const [previous, delivered] = await Promise.all([baselineRuns(run), baselineRuns(run, to)]);
  const isSame = String(previous.map(({ id }) => id)) === String(delivered.map(({ id }) => id));
  const tally = isSame ? usual : (await compare(run.id, to)).tally;
  if (tally && !hasChanges(tally)) return { ok: true, says: `Not ${place}, since nothing has changed.` };
}

/** What is as broken as it was the last time is no news. */
function newsOf(run: Run, tally: ChangeCounts = {}, base?: Run): string[] {
  const alerts = run.alerts?.filter(({ name }) => !base?.alerts?.some((each) => each.name === name)) ?? [];
  const lost = lostPages(run) > (base ? lostPages(base) : 0);
  return [
    ...alerts.slice(0, 2).map(describeAlert),
    ...(hasChanges(tally) || (lost && tally['could not be read']) ? [describeChangeCounts(tally)] : []),
    ...(lost && !tally['could not be read'] ? [`${count(lostPages(run), 'page')} could not be read.`] : []),
    ...(run.deliveries ?? []).flatMap(({ ok, says }) => (ok ? [] : says)),
  ];
}
