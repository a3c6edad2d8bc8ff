import { browser } from 'wxt/browser';
import type { Clock } from '../../../core/base/clock';
import type { PageRequest } from '../../../core/model/read-request';
import type { Reader } from '../../../core/model/reader';
import type { SiteScope } from '../../../core/model/site-scope';
import type { PageType } from '../../../core/recipe/schema';
import { MAX_PAGE_BYTES } from '../../../page/parse/response-body';
import { ACCEPT_HEADERS, TIMEOUT_MS } from '../../fetch/send-request';
import type { TabResponse } from '../../rpc/offscreen-protocol';
import { chromeTabs } from './live/chrome-tab';
import { openLiveReader } from './live/live-reader';
import { type LiveBrowser, TabClosedError } from './live/tab-driver';

/** The page type of the page that the tab shows. Nothing is read from it. */
export const FETCH_TAB_PAGE: PageType = { live: true };

interface FetchTabOptions {
  run: number;
  scope: SiteScope;
  origins: string[];
  clock: Clock;
  /** Sends a request for a FETCH_TAB_PAGE through the run's policies, and back to `load`. */
  readPolitely(request: PageRequest): Promise<unknown>;
}

/**
 * A tab that stays on one page of a site, and fetches the site's other pages. Its requests have a Referer and the site's
 * partitioned cookies, as the page's own do. A run has one, so it serves one origin.
 */
export class FetchTab {
  private reader?: ReturnType<typeof openLiveReader>;
  private opened?: Promise<string[]>;
  private closed: Promise<unknown> = Promise.resolve();
  private id = -1;
  private origin?: string;

  constructor(private readonly options: FetchTabOptions) {}

  /** Loads `page` unless the tab is open. Returns whether it can fetch `url`. */
  async open(url: string, page: string): Promise<boolean> {
    this.opened ??= this.closed.then(async () => {
      await this.options.readPolitely({ kind: 'page', url: page, page: FETCH_TAB_PAGE, isProbe: true });
      // A refusal's page serves as well as any, but Chrome's own error page cannot be entered.
      this.origin = await this.execute(() => location.origin);
      // An origin that redirects to the tab's is served too.
      return this.origin ? [this.origin, new URL(page).origin] : [];
    });
    return (await this.opened).includes(new URL(url).origin);
  }

  load: Reader<PageRequest> = (...args) => {
    const { run, scope, origins, clock } = this.options;
    const tabs: LiveBrowser = {
      ...chromeTabs,
      driveTab: (tabId, signal) => {
        this.id = tabId;
        return chromeTabs.driveTab(tabId, signal);
      },
    };
    this.reader ??= openLiveReader(
      { run: `${run} for fetches`, scope, origins, maxTabs: 1, onHiddenTab() {} },
      tabs,
      clock,
    );
    return this.reader.read(...args);
  };

  /** Returns the tab's origin, if the address has it. */
  originFor(url: string): string | undefined {
    return new URL(url).origin === this.origin ? this.origin : undefined;
  }

  /** Returns undefined if no response comes. A redirect is not followed, and has a status of 0. */
  fetch(url: string): Promise<TabResponse | undefined> {
    return this.execute(fetchInPage, url, ACCEPT_HEADERS.html ?? '', MAX_PAGE_BYTES, TIMEOUT_MS.direct);
  }

  async close(): Promise<void> {
    if (this.reader) this.closed = this.reader.close();
    this.reader = this.opened = this.origin = undefined;
    await this.closed;
  }

  private async execute<Args extends unknown[], T>(
    func: (...args: Args) => T | Promise<T>,
    ...args: Args
  ): Promise<T | undefined> {
    if (!this.reader) return;
    const [injected] = await browser.scripting
      .executeScript({ target: { tabId: this.id }, func, args, injectImmediately: true })
      .catch(() =>
        browser.tabs.get(this.id).then(
          () => [],
          () => Promise.reject(new TabClosedError()),
        ),
      );
    return (injected?.result ?? undefined) as T | undefined;
  }
}

/** Runs in the tab's isolated world, and so can use nothing from this file. The body is cut off just past `maxBytes`. */
async function fetchInPage(url: string, accept: string, maxBytes: number, timeoutMs: number): Promise<TabResponse> {
  const response = await fetch(url, {
    signal: AbortSignal.timeout(timeoutMs),
    mode: 'same-origin',
    cache: 'no-store',
    redirect: 'manual',
    headers: { accept },
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const isPage = /html|xml|^$/.test(response.headers.get('content-type') ?? '');
  let size = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes || !isPage) break;
  }
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsDataURL(new Blob(chunks));
  });
  return { status: response.status, headers: [...response.headers], body: size ? String(reader.result) : undefined };
}
