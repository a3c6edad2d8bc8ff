import { onTestFinished } from 'vitest';
import { db } from '../../../lib/data/store/database';
import { addRecipe } from '../../../lib/data/store/recipes';
import { runStore } from '../../../lib/runtime/background/run-store';
import { Runner } from '../../../lib/runtime/background/runner';
import { SessionState } from '../../../lib/runtime/background/session-state';
import { fakeClock } from './fake-clock.js';
import { recipeOf } from './memory-run.js';

export const RECIPE = recipeOf({ list: { lists: [{ selector: 'li', fields: [{ name: 'name', selector: 'b' }] }] } });

/**
 * Returns the options that the background's classes take. IndexedDB is real and starts empty. Session storage, the
 * clock and notifications are fake, and an execution crawls nothing: it lasts until it is aborted or a test ends it.
 */
export async function fakeBackground({ now = 1 } = {}) {
  const clear = () => Promise.all(db.tables.map((table) => table.clear()));
  await clear();
  onTestFinished(clear);
  const sessionItems = {};
  const session = new SessionState({
    get: async (key) => ({ [key]: sessionItems[key] }),
    set: async (items) => void Object.assign(sessionItems, items),
    remove: async (key) => void delete sessionItems[key],
  });
  const unsavedPauses = new Map();
  const store = {
    ...runStore,
    setUnsavedPause: async (id, pause) => void (pause ? unsavedPauses.set(id, pause) : unsavedPauses.delete(id)),
    withUnsavedPauses: async (runs) =>
      runs.map((run) => (unsavedPauses.has(run.id) ? { ...run, state: 'paused' } : run)),
  };
  const notifications = [];
  const notify = async ({ id }, lines, tab) => void notifications.push({ id, lines, tab });
  const executions = [];
  const execute = (id, control) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const execution = { id, ...control, end: resolve, fail: reject, endsOnAbort: true };
    executions.push(execution);
    if (control.signal.aborted) resolve();
    control.signal.addEventListener('abort', () => execution.endsOnAbort && resolve());
    return promise;
  };
  const { id: recipeId } = await addRecipe(RECIPE);

  return {
    store,
    session,
    clock: fakeClock(now),
    notify,
    runner: new Runner({ store, execute, notify }),
    recipeId,
    executions,
    notifications,
    unsavedPauses,
    /** Stores a run of the recipe, without executing it. */
    async addRun(members = {}) {
      const id = await store.add(recipeId, RECIPE, { trial: false });
      await store.update(id, members);
      return id;
    },
    stateOf: async (id) => (await store.get(id)).state,
    logOf: async (run) => (await db.log.where({ run }).toArray()).map(({ text }) => text),
  };
}
