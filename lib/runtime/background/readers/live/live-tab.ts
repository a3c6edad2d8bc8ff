import { browser } from 'wxt/browser';
import type { RpcArguments, RpcResult } from '../../../../core/base/rpc';
import { sleep } from '../../../../core/base/sleep';
import type { SiteScope } from '../../../../core/model/site-scope';
import { blockerAtUrl } from '../../../../page/parse/blockers';
import type { AgentApi, ItemSnapshot, PageSnapshot } from '../../../rpc/agent-protocol';
import { findFrameId, injectActivityMonitor } from '../../../rpc/frames';
import { OWN_TAB_MARKER } from '../../../rpc/main-world-bridge';
import { DocumentUnloadedError, VisitError, visitError } from '../../../rpc/visit-error';
import { type AgentLink, linkToAgent } from './agent-link';
import { type Navigation, watchNavigation } from './navigation-watch';

export const PAGE_TIMEOUT_MS = 30_000;
const RETRY_MS = 10;
/** A frame that has not come by then, on a page that has loaded, is not coming. */
const FRAME_PATIENCE_MS = 3000;

export class TabClosedError extends Error {
  override name = 'TabClosed';
  override message = 'Gleaner’s window was closed. What was read is kept.';
}

type Job = Parameters<AgentApi['begin']>[0];

/** One visit's hold on a tab. It follows the tab from document to document, and into the page type's frame. */
export class LiveTab {
  /** The items as of the last pulse. */
  items: ItemSnapshot[] = [];
  /** The address that the tab itself shows. */
  url = '';
  private link?: AgentLink;
  private left?: string;
  private job: Job = { page: {}, follows: false };
  private readonly watch: { last: Navigation };

  constructor(
    readonly id: number,
    /** It is Gleaner's, and not the person's. */
    readonly isOwn: boolean,
    private readonly scope: SiteScope,
    readonly signal: AbortSignal,
  ) {
    this.watch = watchNavigation(id, signal);
    signal.addEventListener('abort', () => this.link?.close());
  }

  get navigation(): Navigation {
    return this.watch.last;
  }

  /** Loads an address anew. The document that the tab was left on is never read again. */
  async open(address: string): Promise<void> {
    const { url = '' } = await this.info();
    this.link?.close();
    this.link = undefined;
    const [before] = await browser.scripting
      .executeScript({ target: { tabId: this.id }, func: () => {}, injectImmediately: true })
      .catch(() => []);
    this.left = before?.documentId;
    // Going to another fragment of the same address would load nothing.
    if (url.split('#')[0] === address.split('#')[0]) {
      await browser.tabs.update(this.id, { url: 'about:blank' });
      while ((await this.info()).url === url) await sleep(RETRY_MS, this.signal);
    }
    this.watch.last = {};
    await browser.tabs.update(this.id, { url: `${address}${address.includes('#') ? '' : '#'}${OWN_TAB_MARKER}` });
  }

  async begin(job: Job): Promise<void> {
    this.job = job;
    this.items = [];
    await this.ask('begin', this.job);
  }

  /** Only for calls that can be made twice: if the document goes meanwhile, the next one is asked. */
  async ask<K extends keyof AgentApi>(
    name: K,
    ...argument: RpcArguments<AgentApi[K]>
  ): Promise<RpcResult<AgentApi[K]>> {
    for (;;) {
      const link = await this.linked();
      try {
        return await link.ask(name, ...argument);
      } catch (error) {
        this.lose(link, error);
      }
    }
  }

  /** For an action, which may itself be what takes the document away. Nothing then. */
  async act<K extends keyof AgentApi>(
    name: K,
    ...argument: RpcArguments<AgentApi[K]>
  ): Promise<ReturnType<AgentApi[K]> | undefined> {
    const link = await this.linked();
    return link.ask(name, ...argument).catch((error) => this.lose(link, error));
  }

  async snapshot(): Promise<PageSnapshot> {
    const pulse = await this.ask('pulse');
    this.items = pulse.sightings ?? this.items;
    return pulse;
  }

  private lose(link: AgentLink, error: unknown): undefined {
    this.signal.throwIfAborted();
    if (!(error instanceof DocumentUnloadedError)) throw error;
    if (this.link === link) this.link = undefined;
    this.items = [];
  }

  private async info() {
    this.signal.throwIfAborted();
    return browser.tabs.get(this.id).catch(() => Promise.reject(new TabClosedError()));
  }

  private async linked(): Promise<AgentLink> {
    for (const deadline = Date.now() + PAGE_TIMEOUT_MS; !this.link; ) {
      const { url, status, pendingUrl } = await this.info();
      try {
        // Until then the tab shows an earlier page, which need not be the one that it was left on.
        if (!pendingUrl) this.link = await this.enter();
      } catch (error) {
        if (!(error instanceof DocumentUnloadedError)) throw error;
      }
      if (this.link) break;
      const { fruitless, redirectedTo, problem } = this.navigation;
      if (fruitless && problem) throw new VisitError({ ...this.navigation, problem });
      if (redirectedTo) this.refuse(redirectedTo);
      // Chrome hides the address of a site that Gleaner may not see.
      if (!url && !pendingUrl && status === 'complete' && (this.navigation.status || !this.isOwn))
        throw visitError('login', 'The site sent the tab to another one, which the run may not read');
      if (Date.now() > deadline) throw visitError('timeout', `No answer within ${PAGE_TIMEOUT_MS / 1000} s`);
      await sleep(RETRY_MS, this.signal);
    }
    return this.link;
  }

  private async enter(): Promise<AgentLink | undefined> {
    let link = await this.attach(0, this.left);
    const path: number[] = [];
    for (const selector of this.job.page.frame ?? []) {
      const inner = link && (await this.intoFrame(link, selector, path));
      if (inner === link) break;
      link?.close();
      link = inner;
    }
    return link;
  }

  private async attach(frameId: number, old?: string): Promise<AgentLink | undefined> {
    const link = await linkToAgent(this.id, frameId, old);
    const began = await link?.ask('begin', this.job);
    if (!link || !began) return;
    try {
      this.refuse(began.url);
    } catch (error) {
      link.close();
      throw error;
    }
    if (frameId === 0) this.url = began.url;
    if (!began.supplies) await injectActivityMonitor(this.id, frameId);
    return Object.assign(link, began);
  }

  /** Where the page has no such frame, it is itself what the frame would show. */
  private async intoFrame(outer: AgentLink, selector: string, path: number[]): Promise<AgentLink | undefined> {
    let [quietSince, old] = [Date.now(), undefined as string | undefined];
    for (const deadline = Date.now() + PAGE_TIMEOUT_MS; Date.now() < deadline; await sleep(3 * RETRY_MS, this.signal)) {
      const [{ complete, requests }, frame] = [await outer.ask('pulse'), await outer.ask('frame', selector)];
      if (!complete || requests?.length) quietSince = Date.now();
      const overdue = Date.now() - quietSince > FRAME_PATIENCE_MS;
      if (!frame && overdue) return outer;
      if (frame?.src.startsWith('http')) this.refuse(frame.src, false);
      const frameId = frame && (await findFrameId(this.id, [...path, frame.index]));
      const inner = frameId ? await this.attach(frameId, old).catch(ignoreGone) : undefined;
      if (!frame || !inner) {
        if (overdue) throw visitError('tab', 'The page’s frame could not be entered');
        continue;
      }
      const { url, supplies } = inner as AgentLink & ReturnType<AgentApi['begin']>;
      const isBlank = url === 'about:blank' && frame.src.startsWith('http');
      // The mark of Gleaner's tab does not reach a frame of another origin, until that has been told.
      const reloads =
        !isBlank &&
        !supplies &&
        this.isOwn &&
        !old &&
        url.startsWith('http') &&
        (await inner.ask('adopt').catch(() => true));
      if (reloads) old = inner.documentId;
      if (isBlank || reloads) inner.close();
      else {
        path.push(frame.index);
        return inner;
      }
    }
    throw visitError('timeout', `The page’s frame did not load within ${PAGE_TIMEOUT_MS / 1000} s`);
  }

  private refuse(url: string, isPage = true): void {
    const refusal = url.startsWith('about:') ? undefined : this.scope.refusal(url);
    if (refusal)
      throw new VisitError({
        problem: (isPage && blockerAtUrl(url)) || {
          ...refusal,
          message: `${isPage ? 'The tab left the run’s sites' : 'A frame was not read'}. ${refusal.message}`,
        },
      });
  }
}

const ignoreGone = (error: unknown) => (error instanceof DocumentUnloadedError ? undefined : Promise.reject(error));
