import { browser } from 'wxt/browser';
import { RESTART_PAUSE } from '../../core/model/pauses';
import type { Run } from '../../core/model/records';
import { db } from '../../data/store/database';
import { listRuns } from '../../data/store/runs';
import { withUnsavedPauses } from '../../data/store/unsaved-pause';
import { setWatchdogAlarm } from '../rpc/keep-alive';
import { afterRun } from './after-run';
import { closeLeftWindows } from './readers/live/run-window';
import { syncOffscreenDocument } from './readers/offscreen-document';
import { haltRun, resumeRun } from './runner';

/** The runs that this worker found cut off by more than its own end. */
let interrupted: number[] = [];

/**
 * Runs at every start of the worker. A run that was under way goes on if only the worker was stopped. Otherwise
 * Chrome was closed, and a run that the person started waits for them, or the extension was updated, which an event tells later.
 */
export async function recoverRuns(): Promise<void> {
  const [{ awakeSince }, runs] = await Promise.all([
    browser.storage.session.get('awakeSince'),
    listRuns().then(withUnsavedPauses),
  ]);
  const cutOff = runs.filter(({ state }) => state === 'running');
  const ids = cutOff.flatMap(({ id, scheduled }) => (scheduled ? [] : id));
  await closeLeftWindows().catch(() => {});
  await browser.scripting.unregisterContentScripts().catch(() => {});
  if (!awakeSince) interrupted = ids;
  for (const id of ids)
    await (awakeSince
      ? resumeRun(id, 'Continued after Chrome had stopped Gleaner’s worker.')
      : haltRun(id, 'paused', RESTART_PAUSE));
  for (const { id } of cutOff.filter(({ scheduled }) => scheduled))
    await resumeRun(id, 'Continued after an interruption.');
  for (const { id } of runs.filter(({ owed }) => owed)) void afterRun(id);
  if (!awakeSince) await browser.storage.session.set({ awakeSince: Date.now() });
  await syncOffscreenDocument().catch(() => {});
}

export async function continueAfterUpdate(): Promise<void> {
  for (const id of interrupted.splice(0)) await resumeRun(id, 'Continued: it was an update of Gleaner.');
}

/** An update that Chrome applies as it starts is a restart all the same. */
export function noteChromeStart(): void {
  interrupted = [];
}

const awaitsConnection = ({ state, pause }: Run) => state === 'paused' && pause?.kind === 'offline';

export async function continueIfOnline(): Promise<void> {
  for (const run of navigator.onLine ? (await listRuns()).filter(awaitsConnection) : []) {
    await db.runs.update(run.id, { lostAt: run.pause?.url });
    await resumeRun(run.id, 'Trying the connection again.');
  }
}

/** An alarm starts the worker again if Chrome stops it in the middle of a run, and retries a lost connection. */
export async function keepWatch(runs: Run[]): Promise<void> {
  const needed = runs.some((run) => run.state === 'running' || awaitsConnection(run));
  await setWatchdogAlarm(needed);
}
