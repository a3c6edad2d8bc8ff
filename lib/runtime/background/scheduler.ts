import type { Clock } from '../../core/base/clock';
import type { Run, Watch } from '../../core/model/records';
import { dayAndTime, nextRunTime } from '../../core/model/schedule';
import { columnsOf } from '../../core/recipe/scopes';
import { lacksStart } from '../../core/recipe/start';
import { isUnderWay } from '../../data/store/runs';
import { withStartLock } from './run-requests';
import type { RunStore } from './run-store';
import type { Runner } from './runner';
import type { SessionState } from './session-state';

export const SCHEDULE_ALARM = 'schedule';
/** An alarm can be this late even with Chrome open and the computer awake. A later run counts as missed. */
const MAX_ALARM_DELAY_MS = 3 * 60_000;
/** An alarm ignores changes to the clock or its time zone, so the due time is worked out again at least this often. */
const MAX_ALARM_WAIT_MS = 30 * 60_000;

interface SchedulerOptions {
  store: RunStore;
  session: SessionState;
  clock: Clock;
  runner: Runner;
  alarms: { create(name: string, info: { when: number }): Promise<unknown>; clear(name: string): Promise<unknown> };
}

const dueAt = ({ schedule, since = 0 }: Watch) => (schedule && nextRunTime(schedule, since)) ?? Infinity;

/** Starts scheduled runs. One alarm serves all schedules. */
export class Scheduler {
  constructor(private readonly options: SchedulerOptions) {}

  /** Updates clear alarms, and so can restarts. So this is also called at every start of the service worker. */
  async setAlarm(watches: Watch[]): Promise<void> {
    const { alarms, clock } = this.options;
    const next = Math.min(...watches.map(dueAt));
    if (next === Infinity) await alarms.clear(SCHEDULE_ALARM);
    else await alarms.create(SCHEDULE_ALARM, { when: Math.min(next, clock.now() + MAX_ALARM_WAIT_MS) });
  }

  /** Starts each recipe that is due. It runs once, however many of its times have passed. */
  startDueRuns(): Promise<void> {
    const { store, session, clock } = this.options;
    return withStartLock(async () => {
      const sessionStartedAt = (await session.startedAt()) ?? 0;
      for (const watch of await store.activeWatches()) {
        const due = dueAt(watch);
        const missed = due < sessionStartedAt || due < clock.now() - MAX_ALARM_DELAY_MS;
        if (due <= clock.now()) await this.startRun(watch.recipeId, { due, missed });
      }
      await this.setAlarm(await store.activeWatches());
    });
  }

  private async startRun(recipeId: number, scheduled: NonNullable<Run['scheduled']>): Promise<void> {
    const { store, clock, runner } = this.options;
    const underWay = (await store.ofRecipe(recipeId)).filter(isUnderWay);
    const running = underWay.findLast(({ state }) => state === 'running');
    // A scheduled run that was left paused would otherwise stay so for good.
    if (!running)
      for (const { id } of underWay.filter((run) => run.scheduled))
        await runner.halt(id, 'stopped', undefined, 'Stopped, since the next scheduled run was due.');
    const id = await store.advanceSchedule(
      recipeId,
      clock.now(),
      scheduled,
      (recipe) => !running && !lacksStart(recipe) && columnsOf(recipe).length > 0,
    );
    if (running)
      await store.log(
        running.id,
        `The run due ${dayAndTime(scheduled.due)} was left out, since this one was still going.`,
      );
    if (id) await runner.resume(id, 'Started by its schedule.');
  }
}
