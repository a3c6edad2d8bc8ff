import { type Pause, pauseForError } from '../../core/model/pauses';
import { db } from '../../data/store/database';
import { addToLog, isUnderWay, removeRun } from '../../data/store/runs';
import { withTableLock } from '../../data/store/table';
import { setUnsavedPause } from '../../data/store/unsaved-pause';
import { executeRun } from './execute-run';
import { notify } from './notify';
import { withOffscreen } from './readers/offscreen-document';

const active = new Map<number, { controller: AbortController; ended: Promise<void> }>();

/** Starts or continues a stored run, with a line for its log. It does not wait for the end. */
export async function resumeRun(id: number, note = 'Started.'): Promise<void> {
  const previous = active.get(id);
  if (previous && !previous.controller.signal.aborted) return;
  const controller = new AbortController();
  const { signal } = controller;
  const pause = (cause: Pause) => void (signal.aborted || haltRun(id, cause.isFinal ? 'stopped' : 'paused', cause));
  const marked = Promise.all([
    setUnsavedPause(id, undefined),
    db.runs.update(id, { state: 'running', pause: undefined, unseenTab: undefined }),
    addToLog(id, note),
  ]);
  const ended: Promise<void> = Promise.all([previous?.ended, marked])
    .then(() => withOffscreen(() => executeRun(id, signal, pause)))
    .catch((error) => pause(pauseForError(error)))
    .finally(() => active.get(id)?.ended === ended && active.delete(id));
  active.set(id, { controller, ended });
  await marked.catch(() => {});
}

/** Without a cause, it is the person's wish. */
export async function haltRun(
  id: number,
  state: 'paused' | 'stopped',
  pause?: Pause,
  note = `${state === 'paused' ? 'Paused' : 'Stopped'} by you.`,
): Promise<void> {
  const current = active.get(id);
  current?.controller.abort();
  try {
    const run = db.runs
      .where({ id })
      .and((each) => (state === 'stopped' ? isUnderWay(each) : each.state === 'running'));
    if (await run.modify({ state, pause })) {
      await addToLog(id, pause ? `${state === 'paused' ? 'Paused' : 'Stopped'}. ${pause.message}` : note);
      const paused = await db.runs.get(id);
      // Nobody is watching it, and these two go on by themselves.
      if (paused?.scheduled && pause && pause.kind !== 'offline' && pause.kind !== 'restart')
        await notify(paused, [pause.message], 'rows');
    }
    await setUnsavedPause(id, undefined);
  } catch (error) {
    await setUnsavedPause(id, pause ?? pauseForError(error));
  }
  await current?.ended;
}

/** A run that has been halted still stores the pages that were under way. */
export async function whenIdle(id: number): Promise<void> {
  const current = active.get(id);
  if (current && (current.controller.signal.aborted || (await db.runs.get(id))?.state !== 'running'))
    await current.ended;
}

export async function deleteRun(id: number): Promise<void> {
  await haltRun(id, 'stopped');
  await withTableLock(id, () => removeRun(id));
}

export async function deleteRecipe(id: number): Promise<void> {
  for (const run of await db.runs.where({ recipeId: id }).primaryKeys()) await deleteRun(run);
  await Promise.all([db.watches.delete(id), db.versions.where({ recipeId: id }).delete(), db.recipes.delete(id)]);
}
