import { expect, test } from 'vitest';
import { EVERY_DAY } from '../../../lib/core/model/schedule';
import { saveWatch } from '../../../lib/data/store/recipes';
import { SCHEDULE_ALARM, Scheduler } from '../../../lib/runtime/background/scheduler';
import { fakeBackground } from '../support/fake-background.js';

const local = (day, hour, minute = 0) => new Date(2027, 0, day, hour, minute).getTime();

/** The recipe is due daily at 08:00, and first on 4 January. */
async function scheduledAt(now, { sessionStartedAt = local(4, 7), ...watch } = {}) {
  const background = await fakeBackground({ now });
  const { recipeId, session } = background;
  await session.setStartedAt(sessionStartedAt);
  await saveWatch({ recipeId, schedule: { at: '08:00', hours: 24, days: EVERY_DAY }, since: local(4, 7), ...watch });
  const alarmTimes = new Map([[SCHEDULE_ALARM, 0]]);
  const alarms = {
    create: async (name, { when }) => alarmTimes.set(name, when),
    clear: async (name) => alarmTimes.delete(name),
  };
  return {
    ...background,
    scheduler: new Scheduler({ ...background, alarms }),
    alarm: () => alarmTimes.get(SCHEDULE_ALARM),
  };
}

test.for([
  ['the due time', local(4, 7, 50), {}, local(4, 8)],
  ['at most half an hour ahead', local(4, 7, 10), {}, local(4, 7, 40)],
  ['cleared for a schedule that is off', local(4, 9), { off: true }, undefined],
])('while nothing is due, the alarm is %s', async ([, now, watch, expected]) => {
  const { scheduler, alarm, store } = await scheduledAt(now, watch);
  await scheduler.startDueRuns();
  expect([alarm(), await store.list()]).toEqual([expected, []]);
});

test.for([
  ['on time', local(4, 8, 2), local(4, 7), false],
  ['after the computer slept', local(4, 8, 4), local(4, 7), true],
  ['just after Chrome started', local(4, 8, 2), local(4, 8, 1), true],
  ['three days late', local(7, 9), local(7, 9), true],
])('a due run starts once: %s', async ([, now, sessionStartedAt, missed]) => {
  const { scheduler, store, logOf } = await scheduledAt(now, { sessionStartedAt });
  await Promise.all([scheduler.startDueRuns(), scheduler.startDueRuns()]);
  const runs = await store.list();
  expect(runs).toMatchObject([{ state: 'running', scheduled: { due: local(4, 8), missed } }]);
  expect(await logOf(runs[0].id)).toEqual(['Started by its schedule.']);
});

test('a due run is left out while another is running, and is not made up for', async () => {
  const { scheduler, store, runner, addRun, logOf } = await scheduledAt(local(4, 8));
  const id = await addRun();
  await scheduler.startDueRuns();
  expect(await logOf(id)).toEqual([expect.stringContaining('was left out, since this one was still going')]);
  await runner.halt(id, 'stopped');
  await scheduler.startDueRuns();
  expect(await store.list()).toHaveLength(1);
});

test('a paused scheduled run gives way to the next, and one that the person started stays', async () => {
  const { scheduler, store, addRun, stateOf } = await scheduledAt(local(4, 8));
  const ids = [await addRun({ state: 'paused', scheduled: { due: 0 } }), await addRun({ state: 'paused' })];
  await scheduler.startDueRuns();
  expect(await Promise.all(ids.map(stateOf))).toEqual(['stopped', 'paused']);
  expect((await store.list()).filter(({ state }) => state === 'running')).toHaveLength(1);
});
