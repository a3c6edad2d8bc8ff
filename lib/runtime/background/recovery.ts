import type { Clock } from '../../core/base/clock';
import { RESTART_PAUSE } from '../../core/model/pauses';
import type { Run } from '../../core/model/records';
import type { RunStore } from './run-store';
import type { Runner } from './runner';
import type { SessionState } from './session-state';

interface RecoveryOptions {
  store: RunStore;
  session: SessionState;
  clock: Clock;
  runner: Runner;
  followUp(id: number): Promise<void>;
  /** Removes the windows, scripts and request rules that an earlier service worker has left. */
  removeOrphans(): Promise<void>;
  isOnline(): boolean;
}

const awaitsConnection = ({ state, pause }: Run) => state === 'paused' && pause?.kind === 'offline';

/** True if some run needs the service worker to be started again by an alarm. */
export const needsWatchdog = (runs: Run[]) => runs.some((run) => run.state === 'running' || awaitsConnection(run));

/**
 * Deals with the runs that were cut off. If only the service worker was stopped, or the extension was updated, they
 * continue. If Chrome was closed, scheduled runs continue and the others wait for the person.
 */
export class Recovery {
  /** Resolves when every run that was cut off has been continued or paused. */
  readonly done: Promise<void>;
  /** The runs that were paused because the session is new, which an update and a restart both cause. */
  private readonly pausedAtStart: number[] = [];
  private readonly resumedAfterUpdate: number[] = [];
  private hasChromeStarted = false;

  constructor(private readonly options: RecoveryOptions) {
    this.done = this.recoverRuns();
  }

  async onExtensionUpdated(): Promise<void> {
    await this.done;
    for (const id of this.pausedAtStart.splice(0)) {
      if (this.hasChromeStarted) return;
      this.resumedAfterUpdate.push(id);
      await this.options.runner.resume(id, 'Continued: it was an update of Gleaner.');
    }
  }

  /** An update that Chrome applies as it starts counts as a restart. The two events may then come in either order. */
  async onChromeStarted(): Promise<void> {
    this.hasChromeStarted = true;
    for (const id of this.resumedAfterUpdate.splice(0)) await this.options.runner.halt(id, 'paused', RESTART_PAUSE);
  }

  /** Continues the runs that paused because the computer was offline. */
  async retryConnection(): Promise<void> {
    const { store, runner, isOnline } = this.options;
    if (!isOnline()) return;
    for (const { id, pause } of (await store.list()).filter(awaitsConnection)) {
      await store.update(id, { lostAt: pause?.url });
      await runner.resume(id, 'Trying the connection again.');
    }
  }

  private async recoverRuns(): Promise<void> {
    const { store, session, clock, runner, followUp, removeOrphans } = this.options;
    const [sessionStartedAt, runs] = await Promise.all([
      session.startedAt(),
      store.list().then(store.withUnsavedPauses),
    ]);
    const isNewSession = !sessionStartedAt;
    const cutOff = runs.filter(({ state }) => state === 'running');
    await removeOrphans();
    for (const { id } of cutOff.filter(({ scheduled }) => !scheduled)) {
      if (isNewSession) {
        this.pausedAtStart.push(id);
        await runner.halt(id, 'paused', RESTART_PAUSE);
      } else await runner.resume(id, 'Continued after Chrome had stopped Gleaner’s worker.');
    }
    for (const { id } of cutOff.filter(({ scheduled }) => scheduled))
      await runner.resume(id, 'Continued after an interruption.');
    for (const { id } of runs.filter(({ owed }) => owed)) void followUp(id);
    if (isNewSession) await session.setStartedAt(clock.now());
  }
}
