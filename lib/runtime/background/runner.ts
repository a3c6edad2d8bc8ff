import { type Pause, pauseForError } from '../../core/model/pauses';
import type { Notify } from './notifications';
import type { RunStore } from './run-store';

export interface RunControl {
  /** The signal is aborted when the run is paused or stopped. */
  signal: AbortSignal;
  pause(cause: Pause): void;
}

interface RunnerOptions {
  store: RunStore;
  /** Crawls until the run is complete or its signal is aborted. */
  execute(id: number, control: RunControl): Promise<void>;
  notify: Notify;
}

/** Starts, pauses and stops runs. A run never executes twice at once. */
export class Runner {
  private readonly executions = new Map<number, { controller: AbortController; ended: Promise<void> }>();

  constructor(private readonly options: RunnerOptions) {}

  /** Starts or continues a stored run. Returns once that is recorded, and does not wait for the run to end. */
  async resume(id: number, logLine = 'Started.'): Promise<void> {
    const { executions } = this;
    const { store, execute } = this.options;
    const previous = executions.get(id);
    if (previous && !previous.controller.signal.aborted) return;
    const controller = new AbortController();
    const { signal } = controller;
    const pause = (cause: Pause) => {
      if (!signal.aborted) void this.halt(id, cause.isFinal ? 'stopped' : 'paused', cause);
    };
    const recorded = Promise.all([
      store.setUnsavedPause(id, undefined),
      store.update(id, { state: 'running', pause: undefined, unseenTab: undefined }),
      store.log(id, logLine),
    ]);
    const ended: Promise<void> = Promise.all([previous?.ended, recorded])
      .then(() => execute(id, { signal, pause }))
      .catch((error) => pause(pauseForError(error)))
      .finally(() => executions.get(id)?.ended === ended && executions.delete(id));
    executions.set(id, { controller, ended });
    await recorded.catch(() => {});
  }

  /** Pauses or stops a run, and returns when its execution has ended. `cause` is absent if the person asked for it. */
  async halt(id: number, state: 'paused' | 'stopped', cause?: Pause, logLine?: string): Promise<void> {
    const { store, notify } = this.options;
    const execution = this.executions.get(id);
    execution?.controller.abort();
    try {
      if (await store.markHalted(id, state, cause)) {
        const verb = state === 'paused' ? 'Paused' : 'Stopped';
        await store.log(id, logLine ?? (cause ? `${verb}. ${cause.message}` : `${verb} by you.`));
        const run = await store.get(id);
        // Nobody watches a scheduled run, so it gets a notification unless it will continue by itself.
        if (run?.scheduled && cause && cause.kind !== 'offline' && cause.kind !== 'restart')
          await notify(run, [cause.message], 'rows');
      }
      await store.setUnsavedPause(id, undefined);
    } catch (error) {
      await store.setUnsavedPause(id, cause ?? pauseForError(error));
    }
    await execution?.ended;
  }

  /** Waits until a run that is ending has stored its last pages. Returns at once for one that is still running. */
  async whenIdle(id: number): Promise<void> {
    const execution = this.executions.get(id);
    if (execution && (execution.controller.signal.aborted || (await this.options.store.get(id))?.state !== 'running'))
      await execution.ended;
  }

  async deleteRun(id: number): Promise<void> {
    await this.halt(id, 'stopped');
    await this.options.store.remove(id);
  }

  async deleteRecipe(recipeId: number): Promise<void> {
    const { store } = this.options;
    for (const { id } of await store.ofRecipe(recipeId)) await this.deleteRun(id);
    await store.removeRecipe(recipeId);
  }
}
