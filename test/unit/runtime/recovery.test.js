import { expect, test } from 'vitest';
import { RESTART_PAUSE } from '../../../lib/core/model/pauses';
import { needsWatchdog, Recovery } from '../../../lib/runtime/background/recovery';
import { fakeBackground } from '../support/fake-background.js';

const OFFLINE = { kind: 'offline', message: 'Offline.', url: 'https://shop.example/2' };

/** Stores runs as a stopped service worker would leave them, and starts a new one. */
async function restart(runs, { isNewSession, before } = {}) {
  const background = await fakeBackground({ now: 5000 });
  if (!isNewSession) await background.session.setStartedAt(1000);
  const ids = [];
  for (const members of runs) ids.push(await background.addRun(members));
  before?.(background, ids);
  const [followedUp, network] = [[], { isOnline: true }];
  const recovery = new Recovery({
    ...background,
    followUp: async (id) => followedUp.push(id),
    removeOrphans: async () => {},
    isOnline: () => network.isOnline,
  });
  return { ...background, recovery, ids, followedUp, network, states: () => Promise.all(ids.map(background.stateOf)) };
}

test('a run continues if only the service worker was stopped', async () => {
  const { recovery, ids, states, logOf, session } = await restart([{}, { state: 'paused' }]);
  await recovery.done;
  expect(await states()).toEqual(['running', 'paused']);
  expect(await logOf(ids[0])).toEqual(['Continued after Chrome had stopped Gleaner’s worker.']);
  expect(await session.startedAt()).toBe(1000);
});

test('after Chrome was closed, only a scheduled run continues by itself', async () => {
  const { recovery, ids, store, logOf, session } = await restart([{}, { scheduled: { due: 0 } }], {
    isNewSession: true,
  });
  await recovery.done;
  expect(await store.get(ids[0])).toMatchObject({ state: 'paused', pause: RESTART_PAUSE });
  expect(await logOf(ids[1])).toEqual(['Continued after an interruption.']);
  expect(await session.startedAt()).toBe(5000);
});

test('an update continues the runs that it cut off, and no others', async () => {
  const { recovery, states } = await restart([{}, { state: 'paused', pause: RESTART_PAUSE }], { isNewSession: true });
  await recovery.onExtensionUpdated();
  expect(await states()).toEqual(['running', 'paused']);
});

test.for([
  ['together, the start first', (r) => Promise.all([r.onChromeStarted(), r.onExtensionUpdated()]), 0],
  ['together, the update first', (r) => Promise.all([r.onExtensionUpdated(), r.onChromeStarted()]), 0],
  ['the start long after', (r) => r.onExtensionUpdated().then(() => r.onChromeStarted()), 1],
])('an update at a start of Chrome leaves the run paused: %s', async ([, sendEvents, executed]) => {
  const { recovery, store, ids, executions } = await restart([{}], { isNewSession: true });
  await sendEvents(recovery);
  expect(await store.get(ids[0])).toMatchObject({ state: 'paused', pause: RESTART_PAUSE });
  expect(executions.map(({ signal }) => signal.aborted)).toEqual(Array(executed).fill(true));
});

test('a run whose pause could not be stored stays paused', async () => {
  const before = ({ unsavedPauses }, [id]) => unsavedPauses.set(id, { kind: 'storage' });
  const { recovery, ids, logOf, unsavedPauses } = await restart([{}], { before });
  await recovery.done;
  expect([await logOf(ids[0]), unsavedPauses.size]).toEqual([[], 1]);
});

test('a follow-up that was cut off is done again', async () => {
  const { recovery, ids, followedUp } = await restart([{ state: 'finished', owed: true }, { state: 'finished' }]);
  await recovery.done;
  expect(followedUp).toEqual([ids[0]]);
});

test('a run that lost its connection is tried again once the computer is online', async () => {
  const { recovery, network, states, store, ids } = await restart([
    { state: 'paused', pause: OFFLINE },
    { state: 'paused' },
  ]);
  await recovery.done;
  network.isOnline = false;
  await recovery.retryConnection();
  expect(await states()).toEqual(['paused', 'paused']);
  network.isOnline = true;
  await recovery.retryConnection();
  expect(await states()).toEqual(['running', 'paused']);
  expect((await store.get(ids[0])).lostAt).toBe(OFFLINE.url);
});

test('the watchdog is needed only by runs that continue without the person', () => {
  const runs = [{ state: 'running' }, { state: 'paused', pause: OFFLINE }, { state: 'paused' }, { state: 'finished' }];
  expect(runs.map((run) => needsWatchdog([run]))).toEqual([true, true, false, false]);
});
