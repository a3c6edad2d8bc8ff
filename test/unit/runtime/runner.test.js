import { expect, test } from 'vitest';
import { fakeBackground } from '../support/fake-background.js';

const BLOCKED = { kind: 'wall', message: 'Log in, then Continue.' };
const poll = (read) => expect.poll(read, { interval: 2 });

async function started(members) {
  const background = await fakeBackground();
  const id = await background.addRun(members);
  await background.runner.resume(id);
  await poll(() => background.executions).toHaveLength(1);
  return { ...background, id, execution: background.executions[0] };
}

test('a run is paused, continued and stopped, and its log says so', async () => {
  const { runner, id, execution, executions, stateOf, logOf } = await started();
  await runner.halt(id, 'paused');
  expect([await stateOf(id), execution.signal.aborted]).toEqual(['paused', true]);
  await runner.resume(id, 'Continued.');
  expect(await stateOf(id)).toBe('running');
  await runner.halt(id, 'stopped');
  expect([await stateOf(id), executions.length]).toEqual(['stopped', 2]);
  expect(await logOf(id)).toEqual(['Started.', 'Paused by you.', 'Continued.', 'Stopped by you.']);
});

test('a run never executes twice at once', async () => {
  const { runner, id, execution, executions, stateOf } = await started();
  await runner.resume(id);
  execution.endsOnAbort = false;
  const halted = runner.halt(id, 'paused');
  await runner.resume(id);
  expect([await stateOf(id), executions.length]).toEqual(['running', 1]);
  execution.end();
  await halted;
  await poll(() => executions).toHaveLength(2);
});

test('a finished run can be neither paused nor stopped', async () => {
  const { runner, addRun, stateOf, logOf } = await fakeBackground();
  const id = await addRun({ state: 'finished' });
  await runner.halt(id, 'paused');
  await runner.halt(id, 'stopped');
  expect([await stateOf(id), await logOf(id)]).toEqual(['finished', []]);
});

test.for([
  [BLOCKED, 'paused'],
  [{ kind: 'gateway', message: 'Wrong key.', isFinal: true }, 'stopped'],
])('the first cause that a run gives is stored: %j', async ([cause, state]) => {
  const { store, id, execution } = await started();
  execution.pause(cause);
  execution.pause({ kind: 'offline', message: 'A later cause.' });
  await poll(() => store.get(id)).toMatchObject({ state, pause: cause });
});

test('an error pauses the run with its message', async () => {
  const { store, id, execution } = await started();
  execution.fail(new Error('Broken'));
  await poll(() => store.get(id)).toMatchObject({
    state: 'paused',
    pause: { message: 'Gleaner could not go on: Broken' },
  });
});

test('a pause that cannot be stored is kept in the session until the run continues', async () => {
  const { runner, store, id, unsavedPauses } = await started();
  store.markHalted = () => Promise.reject(new DOMException('No room', 'QuotaExceededError'));
  await runner.halt(id, 'paused');
  expect(unsavedPauses.get(id).kind).toBe('storage');
  await runner.resume(id);
  expect(unsavedPauses.size).toBe(0);
});

test.for([
  ['a scheduled run that needs the person', { due: 0 }, BLOCKED, 1],
  ['a scheduled run that is offline', { due: 0 }, { kind: 'offline', message: 'Offline.' }, 0],
  ['a run that the person started', undefined, BLOCKED, 0],
])('only a pause that nobody would notice is notified: %s', async ([, scheduled, cause, count]) => {
  const { runner, id, notifications } = await started({ scheduled });
  await runner.halt(id, 'paused', cause);
  expect(notifications).toEqual(Array(count).fill({ id, lines: [cause.message], tab: 'rows' }));
});

test('a recipe is deleted only after its run has stopped writing', async () => {
  const { runner, store, id, recipeId, execution, stateOf } = await started();
  execution.endsOnAbort = false;
  const deleted = runner.deleteRecipe(recipeId);
  await poll(() => stateOf(id)).toBe('stopped');
  expect(await store.getRecipe(recipeId)).toBeDefined();
  execution.end();
  await deleted;
  expect([await store.get(id), await store.getRecipe(recipeId)]).toEqual([undefined, undefined]);
});
