import { sleep } from './sleep';

/** The source of time for logic that waits or schedules. A test passes one that it controls. */
export interface Clock {
  /** Returns milliseconds since 1970. */
  now(): number;
  /** Rejects as soon as the signal is aborted. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = { now: Date.now, sleep };
