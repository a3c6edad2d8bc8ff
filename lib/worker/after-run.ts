import { withOffscreen } from '../offscreen/document';
import { lostPages } from '../report/verdict';
import { db } from '../store/database';
import type { Run, Watch } from '../store/records';
import { addToLog, loadRun, removeRun } from '../store/runs';
import { holdingTable } from '../store/table';
import { comparisonFor, earlierRuns, summarise } from '../watch/changes';
import { alertWords } from '../watch/health';
import { hasChanges, type Tally, tallyWords } from '../watch/tally';
import { count, messageOf } from '../words';
import { deliver } from './deliver';
import { notify } from './notify';
import { refreshRows } from './refresh';

/** A run and those that it is compared with may have been stored before their rules last changed. */
export async function refreshCompared(id: number, baseId?: number): Promise<void> {
  const { run } = await loadRun(id);
  for (const each of [run, ...(await earlierRuns(run, baseId))]) await refreshRows(each.id);
}

/** What a watched recipe's run is followed by. It is owed until it is done, so a worker that is stopped does it again. */
export function afterRun(id: number): Promise<void> {
  return withOffscreen(async () => {
    try {
      const { recipeId } = (await loadRun(id)).run;
      await followUp(id, (await db.watches.get(recipeId)) ?? { recipeId });
    } catch (error) {
      await db.runs.update(id, {
        deliveries: [{ ok: false, says: `What should follow the run failed: ${messageOf(error)}` }],
      });
    }
    await db.runs.update(id, { owed: undefined });
  });
}

async function followUp(id: number, watch: Watch): Promise<void> {
  await refreshCompared(id);
  const comparison = await comparisonFor(id);
  const [{ run }, [base]] = [comparison, comparison.earlier];
  const tally = base && (await summarise(comparison)).tally;
  await db.runs.update(id, { changes: tally && { tally, since: base.startedAt } });
  const isQuiet = watch.only && tally && !hasChanges(tally);
  const deliveries = isQuiet ? [] : await deliver(run, watch);
  for (const { says } of deliveries) await addToLog(id, says);
  await db.runs.update(id, { deliveries });
  const news = newsOf({ ...run, deliveries }, tally, base);
  if (run.scheduled && news.length) await notify(run, news, tally && !run.alerts?.length ? 'changes' : 'rows');
  if (!watch.keep) return;
  const ended = await db.runs
    .where({ recipeId: run.recipeId })
    .filter((each) => each.id < id && !each.trial && /^(finished|stopped)$/.test(each.state))
    .reverse()
    .primaryKeys();
  for (const old of ended.slice(watch.keep - 1)) await holdingTable(old, () => removeRun(old));
}

/** What is as broken as it was the last time is no news. */
function newsOf(run: Run, tally: Tally = {}, base?: Run): string[] {
  const alerts = run.alerts?.filter(({ name }) => !base?.alerts?.some((each) => each.name === name)) ?? [];
  const lost = lostPages(run) > (base ? lostPages(base) : 0);
  return [
    ...alerts.slice(0, 2).map(alertWords),
    ...(hasChanges(tally) || (lost && tally['could not be read']) ? [tallyWords(tally)] : []),
    ...(lost && !tally['could not be read'] ? [`${count(lostPages(run), 'page')} could not be read.`] : []),
    ...(run.deliveries ?? []).flatMap(({ ok, says }) => (ok ? [] : says)),
  ];
}
