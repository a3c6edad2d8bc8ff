import { browser } from 'wxt/browser';
import { db } from '../store/database';
import { resumeRun } from './runner';

/**
 * Runs at every start of the worker. A run that was under way goes on if only the worker was stopped. After Chrome
 * or the extension has restarted it waits for the person.
 */
export async function recoverRuns(): Promise<void> {
  const [{ awake }, ids] = await Promise.all([
    browser.storage.session.get('awake'),
    db.runs.where({ state: 'running' }).primaryKeys(),
  ]);
  for (const id of ids) {
    if (awake) await resumeRun(id);
    else await db.runs.update(id, { state: 'paused', cause: 'Chrome or Gleaner was restarted.' });
  }
  await browser.storage.session.set({ awake: true });
}

/** An alarm starts the worker again if Chrome stops it in the middle of a run. */
export async function keepWatch(running: boolean): Promise<void> {
  if (!running) await browser.alarms.clear('watch');
  else if (!(await browser.alarms.get('watch'))) await browser.alarms.create('watch', { periodInMinutes: 0.5 });
}
