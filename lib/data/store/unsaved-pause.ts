import { browser } from 'wxt/browser';
import type { Pause } from '../../core/model/pauses';
import type { Run } from '../../core/model/records';

// When the disk is full, even "paused" cannot be written, and the stored run still says that it is running. The pause
// is then kept in session storage, and every screen applies it to the stored run.

export async function setUnsavedPause(id: number, pause: Pause | undefined): Promise<void> {
  const key = `pause ${id}`;
  await (pause ? browser.storage.session.set({ [key]: pause }) : browser.storage.session.remove(key));
}

export async function withUnsavedPauses(runs: Run[]): Promise<Run[]> {
  const kept = await browser.storage.session.get<Record<string, Pause | undefined>>(null);
  return runs.map((run) => {
    const pause = kept[`pause ${run.id}`];
    return pause && run.state === 'running' ? { ...run, state: 'paused', pause } : run;
  });
}
