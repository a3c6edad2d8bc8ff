import { isOneOf } from '../../core/base/collections';
import { messageOf } from '../../core/base/errors';
import { count } from '../../core/base/text';
import { emptyPages, type Gap, gapsOf, lostPages } from '../../core/model/gaps';
import type { ChangeCounts, Delivery, Destination, Run, Watch } from '../../core/model/records';
import { hasValues } from '../../core/model/verdict';
import { type Baseline, wasDelivered } from '../../data/compare/baseline';
import { describeChangeCounts, hasChanges } from '../../data/compare/change-labels';
import { destinationsOf, expiredRuns } from '../../data/compare/retention';
import { describeGap } from '../../data/report/describe-gap';
import { isBefore } from '../../data/store/runs';
import type { Notify } from './notifications';
import type { RunStore } from './run-store';

const MAX_GAPS_NOTIFIED = 2;
const MAX_TRIES = 3;

/** Comparing and exporting happen in the offscreen document, which may have been closed meanwhile. */
function withRetries<T>(work: () => Promise<T>, tries = MAX_TRIES): Promise<T> {
  return tries > 1 ? work().catch(() => withRetries(work, tries - 1)) : work();
}

const failureOf = (error: unknown): Delivery => ({
  ok: false,
  says: `What should follow the run failed: ${messageOf(error)}`,
});

interface FollowUpOptions {
  store: RunStore;
  refreshRows(id: number): Promise<void>;
  deliver(run: Run, watch: Watch, to: Destination): Promise<Delivery>;
  notify: Notify;
}

/** Does what follows a watched recipe's run: it compares, delivers, notifies and deletes old runs. */
export class FollowUp {
  constructor(private readonly options: FollowUpOptions) {}

  /** The run's `owed` flag stays set until the end, so a service worker that is stopped meanwhile starts over. */
  async run(id: number): Promise<void> {
    const { store, notify } = this.options;
    const recipeId = (await store.get(id))?.recipeId ?? 0;
    // What a run delivers depends on how the previous delivery ended, so a recipe's follow-ups take turns.
    await navigator.locks.request(`deliveries ${recipeId}`, async () => {
      const watch = (await store.activeWatches()).find((each) => each.recipeId === recipeId) ?? { recipeId };
      await this.process(id, watch).catch(async (error) => {
        const failure = failureOf(error);
        await store.update(id, { deliveries: [failure] });
        const run = await store.get(id);
        if (run?.scheduled) await notify(run, [failure.says], 'rows').catch(() => {});
      });
      await store.update(id, { owed: undefined });
    });
  }

  /** Derives the rows of a run and of its baseline again, since either may have been stored under older rules. */
  async refreshCompared(id: number, since?: Baseline): Promise<void> {
    const { store, refreshRows } = this.options;
    const { run } = await store.load(id);
    for (const each of [run, ...(await store.baselineRuns(run, since))]) await refreshRows(each.id);
  }

  private async process(id: number, watch: Watch): Promise<void> {
    const { store, deliver, notify } = this.options;
    const { run, base, counts } = await withRetries(() => this.compare(id));
    await store.update(id, { changes: base && counts && { tally: counts, since: base.startedAt } });
    const deliveries: Delivery[] = [];
    for (const to of destinationsOf(watch)) {
      const attempt = async () => (await this.skippedDelivery(run, watch, to, counts)) ?? deliver(run, watch, to);
      const delivery = await withRetries(attempt).catch(failureOf);
      await store.log(id, delivery.says);
      deliveries.push({ ...delivery, to });
    }
    await store.update(id, { deliveries });
    const lines = notificationLines({ ...run, deliveries }, counts, base);
    if (run.scheduled && lines.length) await notify(run, lines, counts && !run.alerts?.length ? 'changes' : 'rows');
    const upToThisRun = (await store.ofRecipe(run.recipeId)).flatMap((each) =>
      each.id === id ? { ...each, owed: false } : isBefore(each, run) ? each : [],
    );
    for (const expired of expiredRuns(upToThisRun, watch)) await store.remove(expired.id);
  }

  private async compare(id: number, since?: Baseline) {
    await this.refreshCompared(id, since);
    return this.options.store.countChanges(id, since);
  }

  /** Returns the record of a delivery that is left out, or undefined if the run is to be delivered. */
  private async skippedDelivery(
    run: Run,
    { only }: Watch,
    to: Destination,
    countsSincePrevious?: ChangeCounts,
  ): Promise<Delivery | undefined> {
    const { store } = this.options;
    const verb = to === 'folder' ? 'saved' : 'sent';
    // The receiver would replace its table with an empty one.
    if (!hasValues(run) && lostPages(run) + emptyPages(run) > 0)
      return { ok: false, says: `Not ${verb}, since the run found no rows.` };
    if (!only) return;
    const later = (await store.ofRecipe(run.recipeId)).filter((each) => isBefore(run, each) && !each.restored);
    if (later.some((each) => wasDelivered(each, to)))
      return { ok: true, says: `Not ${verb}, since a later run has been.` };
    const [previous, delivered] = await Promise.all([store.baselineRuns(run), store.baselineRuns(run, to)]);
    const isSameBaseline = String(previous.map(({ id }) => id)) === String(delivered.map(({ id }) => id));
    const counts = isSameBaseline ? countsSincePrevious : (await this.compare(run.id, to)).counts;
    if (counts && !hasChanges(counts)) return { ok: true, says: `Not ${verb}, since nothing has changed.` };
  }
}

/** Gaps with the same key are the same trouble in another run. */
const keyOfGap = (gap: Gap) =>
  `${gap.kind} ${'alert' in gap ? gap.alert.name : 'column' in gap ? gap.column : 'type' in gap ? gap.type : ''}`;

/** Leaves out the gaps that the previous run had too. */
function notificationLines(run: Run, counts: ChangeCounts = {}, base?: Run): string[] {
  const known = new Set((base ? gapsOf(base) : []).map(keyOfGap));
  const newGaps = gapsOf(run).filter(
    (gap) => !isOneOf(gap.kind, 'pages-failed', 'pages-refused') && !known.has(keyOfGap(gap)),
  );
  const hasLostMore = lostPages(run) > (base ? lostPages(base) : 0);
  const unreadRows = counts['could not be read'];
  return [
    ...newGaps.slice(0, MAX_GAPS_NOTIFIED).map((gap) => describeGap(gap, run)),
    ...(hasChanges(counts) || (hasLostMore && unreadRows) ? [describeChangeCounts(counts)] : []),
    ...(hasLostMore && !unreadRows ? [`${count(lostPages(run), 'page')} could not be read.`] : []),
    ...(run.deliveries ?? []).flatMap(({ ok, says }) => (ok ? [] : says)),
  ];
}
