import type { Previews } from '../../core/model/read-method';
import type { RunRequest } from '../rpc/messages';

/** The part of `storage.session` that is used. Chrome clears it when it closes, and when the extension is updated. */
interface SessionArea {
  get(key: string): Promise<Record<string, unknown>>;
  set(items: Record<string, unknown>): Promise<void>;
  remove(key: string): Promise<void>;
}

/** No tab has this id, so a run that has lost its tab finds it closed. */
const NO_TAB = 2 ** 31 - 1;

/** What the background must remember while its service worker is stopped, and must forget when Chrome closes. */
export class SessionState {
  constructor(private readonly area: SessionArea) {}

  /** Returns the time of the service worker's first start in this session, if there has been one. */
  startedAt(): Promise<number | undefined> {
    return this.read('awakeSince');
  }

  setStartedAt(time: number): Promise<void> {
    return this.area.set({ awakeSince: time });
  }

  /** Returns the request that waits for Chrome's permission prompt. */
  async pendingRequest(): Promise<{ request: RunRequest; expiresAt: number } | undefined> {
    const stored = await this.read<{ wish: RunRequest; until: number }>('waiting');
    return stored && { request: stored.wish, expiresAt: stored.until };
  }

  setPendingRequest(request: RunRequest, expiresAt: number): Promise<void> {
    return this.area.set({ waiting: { wish: request, until: expiresAt } });
  }

  clearPendingRequest(): Promise<void> {
    return this.area.remove('waiting');
  }

  /** A tab's id is not stored with its run, because it may belong to another tab after Chrome restarts. */
  async startTabOf(run: number): Promise<number> {
    return (await this.read<number>(`tab of run ${run}`)) ?? NO_TAB;
  }

  setStartTab(run: number, tabId: number): Promise<void> {
    return this.area.set({ [`tab of run ${run}`]: tabId });
  }

  setPreviews(run: number, previews: Previews): Promise<void> {
    return this.area.set({ [`previews of run ${run}`]: previews });
  }

  /** Previews serve only a run's start, since they go stale. */
  async takePreviews(run: number): Promise<Previews | undefined> {
    const previews = await this.read<Previews>(`previews of run ${run}`);
    if (previews) await this.area.remove(`previews of run ${run}`);
    return previews;
  }

  private async read<T>(key: string): Promise<T | undefined> {
    return (await this.area.get(key))[key] as T | undefined;
  }
}
