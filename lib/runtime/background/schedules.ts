import { liveQuery } from 'dexie';
import { browser } from 'wxt/browser';
import type { Run, Watch } from '../../core/model/records';
import { dayAndTime, nextRunTime } from '../../core/model/schedule';
import { columnsOf } from '../../core/recipe/scopes';
import { lacksStart } from '../../core/recipe/start';
import { db } from '../../data/store/database';
import { activeWatches } from '../../data/store/recipes';
import { addRun, addToLog, isUnderWay } from '../../data/store/runs';
import { inTurn } from './run-requests';
import { haltRun, resumeRun } from './runner';

export const SCHEDULE_ALARM = 'schedule';
/** An alarm can be late by this much with Chrome open and the computer awake. */
const LATE_MS = 3 * 60_000;
/** An alarm waits out the time that was left, also after the clock or its zone has been changed. */
const LONGEST_WAIT_MS = 30 * 60_000;

const dueAt = ({ schedule, since = 0 }: Watch) => (schedule && nextRunTime(schedule, since)) ?? Infinity;

/** Updates clear alarms, and so can restarts. So the alarm is made anew from what is stored, at every start of the worker. */
export function keepSchedules(): void {
  liveQuery(activeWatches).subscribe(setAlarm);
}

async function setAlarm(watches: Watch[]): Promise<void> {
  const next = Math.min(...watches.map(dueAt));
  if (next === Infinity) await browser.alarms.clear(SCHEDULE_ALARM);
  else await browser.alarms.create(SCHEDULE_ALARM, { when: Math.min(next, Date.now() + LONGEST_WAIT_MS) });
}

/** Starts each recipe whose time has come, once, however many of its times have passed. */
export function startDueRuns(): Promise<void> {
  return inTurn(async () => {
    const { awakeSince = 0 } = await browser.storage.session.get<{ awakeSince?: number }>('awakeSince');
    for (const watch of await activeWatches()) {
      const due = dueAt(watch);
      if (due <= Date.now())
        await startDue(watch.recipeId, { due, missed: due < awakeSince || due < Date.now() - LATE_MS });
    }
    await setAlarm(await activeWatches());
  });
}

async function startDue(recipeId: number, scheduled: NonNullable<Run['scheduled']>): Promise<void> {
  const underWay = (await db.runs.where({ recipeId }).toArray()).filter(isUnderWay);
  const running = underWay.find(({ state }) => state === 'running');
  // Left paused, yesterday's would hold the schedule up for good.
  if (!running)
    for (const { id } of underWay.filter((run) => run.scheduled))
      await haltRun(id, 'stopped', undefined, 'Stopped, since the next scheduled run was due.');
  const id = await db.transaction('rw', [db.watches, db.recipes, db.runs, db.runRecipes], async () => {
    await db.watches.update(recipeId, { since: Date.now() });
    const recipe = (await db.recipes.get(recipeId))?.recipe;
    const canRun = recipe && !running && !lacksStart(recipe) && columnsOf(recipe).length > 0;
    return canRun ? addRun(recipeId, recipe, { trial: false, scheduled }) : undefined;
  });
  if (running)
    await addToLog(
      running.id,
      `The run due ${dayAndTime(scheduled.due)} was left out, since this one was still going.`,
    );
  if (id) await resumeRun(id, 'Started by its schedule.');
}
