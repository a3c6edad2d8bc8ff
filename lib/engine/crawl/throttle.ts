import type { ReadEnd } from '../../core/model/reader';

/** This limit is for all hosts together. More requests would wait inside Chrome, with their timeout running. */
const MAX_IN_FLIGHT = 48;
/** A host with no request under way may go past that, so that slow hosts cannot take every place. */
const MAX_IN_FLIGHT_FOR_IDLE_HOSTS = 200;

export interface PaceSettings {
  concurrency: number;
  delayMs: number;
}

interface Turn extends PaceSettings {
  begin(): void;
}

interface Host {
  waiting: Set<Turn>;
  active: Set<Turn>;
  lastStart: number;
  /** The delay under which the last request started. */
  lastDelayMs: number;
  heldUntil: number;
  /** This is added to the delay while the server struggles. */
  extraMs: number;
  timer?: ReturnType<typeof setTimeout>;
}

/**
 * Hands out turns for each host in order of arrival. All runs share it, and the gentlest run on a host sets the pace.
 */
export class Throttle {
  private readonly hosts = new Map<string, Host>();
  private readonly crowded = new Set<Host>();
  private active = 0;

  constructor(private readonly now: () => number) {}

  /** The turn ends with `send`, or earlier when that calls `release`. */
  async inTurn<T>(
    url: string,
    settings: PaceSettings,
    signal: AbortSignal,
    send: (release: () => void) => Promise<T>,
  ): Promise<T> {
    signal.throwIfAborted();
    const host = this.hostOf(url);
    const { promise: begun, resolve, reject } = Promise.withResolvers<void>();
    const turn = { concurrency: settings.concurrency, delayMs: settings.delayMs, begin: resolve };
    const giveUp = () => reject(signal.reason);
    const release = () => {
      if (host.active.delete(turn)) this.active--;
      else if (!host.waiting.delete(turn)) return;
      this.admitCrowded();
      this.admit(host);
    };
    signal.addEventListener('abort', giveUp);
    try {
      host.waiting.add(turn);
      this.admit(host);
      await begun;
      signal.throwIfAborted();
      return await send(release);
    } finally {
      signal.removeEventListener('abort', giveUp);
      release();
    }
  }

  /** Sends nothing to the address's host before a time. */
  hold(url: string, until: number): void {
    const host = this.hostOf(url);
    host.heldUntil = Math.max(host.heldUntil, until);
  }

  /** Requests that were refused together slow the host once. Call it before the hold. */
  slowDown(url: string): void {
    const host = this.hostOf(url);
    if (host.heldUntil <= this.now()) host.extraMs = increasedDelayMs(host.extraMs);
  }

  speedUp(url: string): void {
    const host = this.hostOf(url);
    host.extraMs = decreasedDelayMs(host.extraMs);
  }

  private admit(host: Host): void {
    clearTimeout(host.timer);
    for (const turn of host.waiting) {
      const turns = [...host.waiting, ...host.active];
      if (turns.some(({ concurrency }) => host.active.size >= concurrency)) return;
      if (this.active >= (host.active.size ? MAX_IN_FLIGHT : MAX_IN_FLIGHT_FOR_IDLE_HOSTS))
        return void this.crowded.add(host);
      const delayMs = Math.max(...turns.map((each) => each.delayMs));
      const due = host.lastStart + Math.max(delayMs, host.lastDelayMs) + host.extraMs;
      const waitMs = Math.max(due, host.heldUntil) - this.now();
      if (waitMs > 0) {
        host.timer = setTimeout(() => this.admit(host), Math.min(waitMs, 2 ** 30));
        return;
      }
      Object.assign(host, { lastStart: this.now(), lastDelayMs: delayMs });
      host.waiting.delete(turn);
      host.active.add(turn);
      this.active++;
      turn.begin();
    }
  }

  /** The hosts that have waited longest get the free places. */
  private admitCrowded(): void {
    let left = this.crowded.size;
    for (const host of this.crowded) {
      if (left-- === 0 || this.active >= MAX_IN_FLIGHT_FOR_IDLE_HOSTS) return;
      this.crowded.delete(host);
      this.admit(host);
    }
  }

  private hostOf(url: string): Host {
    const { host: name } = new URL(url);
    let host = this.hosts.get(name);
    host ??= { waiting: new Set(), active: new Set(), lastStart: -Infinity, lastDelayMs: 0, heldUntil: 0, extraMs: 0 };
    this.hosts.set(name, host);
    return host;
  }
}

const FIRST_EXTRA_MS = 250;
const MAX_EXTRA_MS = 30_000;
const EASING = 0.85;
const NEGLIGIBLE_MS = 20;

/** True if the server says that it is struggling, so that all its pages must wait. */
export const isOverloaded = ({ status }: ReadEnd) => status === 429 || status === 503;

export const increasedDelayMs = (extraMs: number) => Math.min(Math.max(2 * extraMs, FIRST_EXTRA_MS), MAX_EXTRA_MS);

/** Applies only after a page that was read. An error page comes quickly, and must never speed a crawl up. */
export const decreasedDelayMs = (extraMs: number) => (extraMs < NEGLIGIBLE_MS ? 0 : extraMs * EASING);
