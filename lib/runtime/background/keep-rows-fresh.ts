import type { Clock } from '../../core/base/clock';
import { db } from '../../data/store/database';
import { refreshRows } from './readers/offscreen-document';

const REFRESH_EVERY_MS = 700;
/**
 * During a run, deriving the rows pauses this many times as long as it took, so a large table costs no larger share.
 */
const REFRESH_IDLE_RATIO = 30;
/** A small table is slow to derive only because the computer is busy, which must not keep its rows from showing. */
const MIN_BYTES_PER_IDLE_MS = 50;

/** Derives a run's rows again and again while it goes on, until the signal is aborted. */
export async function keepRowsFresh(id: number, clock: Clock, signal: AbortSignal): Promise<void> {
  for (let tookMs = 0; ; ) {
    const bytes = (await db.runs.get(id))?.progress.bytes ?? 0;
    const idleMs = Math.min(REFRESH_IDLE_RATIO * tookMs, bytes / MIN_BYTES_PER_IDLE_MS);
    await clock.sleep(Math.max(REFRESH_EVERY_MS, idleMs), signal);
    const start = clock.now();
    await refreshRows(id);
    tookMs = clock.now() - start;
  }
}
