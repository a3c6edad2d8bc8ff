import { sleep } from './sleep';

/** Over all hosts. More would wait inside Chrome, with their time limit running. */
const MOST_IN_FLIGHT = 48;

export interface PaceSettings {
  concurrency: number;
  delayMs: number;
}

/** Spaces the requests to each host. All runs share one, so two runs are no ruder than one. */
export class Pace {
  private readonly hosts = new Map<string, { active: number; lastStart: number; heldUntil: number }>();
  private active = 0;
  private released = Promise.withResolvers<void>();

  constructor(private readonly now: () => number) {}

  async inTurn<T>(url: string, settings: PaceSettings, signal: AbortSignal, send: () => Promise<T>): Promise<T> {
    const host = this.hostOf(url);
    for (;;) {
      signal.throwIfAborted();
      const waitMs = Math.max(host.lastStart + settings.delayMs, host.heldUntil) - this.now();
      if (waitMs > 0) await sleep(waitMs, signal);
      else if (host.active >= settings.concurrency || this.active >= MOST_IN_FLIGHT) await this.released.promise;
      else break;
    }
    host.lastStart = this.now();
    host.active++;
    this.active++;
    try {
      return await send();
    } finally {
      host.active--;
      this.active--;
      this.released.resolve();
      this.released = Promise.withResolvers();
    }
  }

  /** Sends nothing to the address's host for a while. */
  hold(url: string, ms: number): void {
    const host = this.hostOf(url);
    host.heldUntil = Math.max(host.heldUntil, this.now() + ms);
  }

  private hostOf(url: string) {
    const { host: name } = new URL(url);
    const host = this.hosts.get(name) ?? { active: 0, lastStart: -Infinity, heldUntil: 0 };
    this.hosts.set(name, host);
    return host;
  }
}
