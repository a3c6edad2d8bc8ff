import type { Batch } from '../../../core/model/content';
import {
  isCheaper,
  isPlaceless,
  type MethodChoice,
  type Previews,
  type ReadMethod,
} from '../../../core/model/read-method';
import type { PageRequest } from '../../../core/model/read-request';
import { outcomeOf, type ReadEnd, type Reader } from '../../../core/model/reader';
import type { PageValues } from '../../../core/model/values';
import type { PageType } from '../../../core/recipe/schema';
import { visitKey } from '../../../core/url/address';
import { namesPlace } from '../../../core/url/page-step';
import { isRetryable } from '../../../engine/crawl/retry';
import { filledColumns } from '../../../page/parse/value-tables';
import { type HeldReading, readHeld } from './held-reading';
import { EMPTY_SHELL, type Finding, PageCheck } from './page-check';
import { PageSigns, type Sign } from './page-signs';

/** The time between two samples is this many times that of a check, which is taken to be at least a second. */
const SAMPLE_IDLE_RATIO = 30;
const MIN_CHECK_MS = 1000;
/** In a long run it is also this share of the time so far, which bounds both the windows and the pages read again. */
const SAMPLE_IDLE_SHARE = 0.2;
/** So many pages with scripts since the last good check get one more at the run's end. */
const MIN_PAGES_FOR_LAST_SAMPLE = 5;

/** What the readers of a run's page types share. */
export interface AdaptiveContext {
  read: Reader;
  signal: AbortSignal;
  now(): number;
  previews: Previews;
  canUseTab(url: string): boolean;
  /** True if a gateway can render pages in place of a tab. */
  gatewayRenders?: boolean;
  /** Makes a fetch from inside a tab possible for this address, and returns false if it cannot. */
  openFetchTab(url: string): Promise<boolean>;
  /** Pauses the run and throws, if the end is a login form or a challenge that should. */
  pauseIfBlocked(end: ReadEnd, request: PageRequest): void;
  /** Gets each page that can be loaded at any time without effect. */
  onHarmlessPage(url: string): void;
  /** Stores the choice. `hasOutdatedPages` is true if pages have been given out that must be read again. */
  onChoice(type: string, choice: MethodChoice, hasOutdatedPages?: boolean): Promise<void>;
  /** Is called after each check, when the tabs that it has opened may be closed. */
  afterCheck(): Promise<void>;
}

interface FetchedPage {
  request: PageRequest;
  method: ReadMethod;
  reading: HeldReading;
  at: number;
}

/** Reads the pages of one type by the cheapest method that agrees with a tab. */
export class AdaptiveTypeReader {
  /** The number of checks under way. */
  checks = 0;
  private readonly live: PageType;
  private readonly signs: PageSigns;
  private isChecked = false;
  private inconclusiveChecks = 0;
  private hasReadPages: boolean;
  /** Counts the findings that make the fetches under way worthless. */
  private generation = 0;
  /** The check that the type's other pages wait for, and the last of those that run beside the crawl. */
  private foreground?: Promise<unknown>;
  private background: Promise<unknown> = Promise.resolve();
  private readonly startedAt: number;
  private nextSampleAt: number;
  private lastPage?: FetchedPage;
  private uncheckedPages = 0;

  /** With `isSuspect`, the first page is checked even if it has no scripts. */
  constructor(
    private readonly context: AdaptiveContext,
    private readonly type: string,
    page: PageType,
    public choice: MethodChoice,
    private readonly history: { isResumed: boolean; isSuspect: boolean },
  ) {
    this.live = { ...page, live: true };
    this.signs = new PageSigns(page);
    this.hasReadPages = history.isResumed;
    this.startedAt = context.now();
    this.nextSampleAt = this.startedAt + SAMPLE_IDLE_RATIO * MIN_CHECK_MS;
  }

  async read(request: PageRequest, emit: (batch: Batch) => void): Promise<ReadEnd> {
    const { context } = this;
    while (this.foreground) await this.foreground;
    const { choice, generation } = this;
    const canUseTab = context.canUseTab(request.url);
    const canRender = canUseTab || context.gatewayRenders;
    const needsTab =
      choice.method === 'render' ||
      (choice.method === 'tab-fetch' && canUseTab && !(await context.openFetchTab(request.url)));
    if (needsTab && canRender) {
      const end = await context.read({ ...request, page: this.live, validators: undefined }, emit, context.signal);
      return { method: 'render', ...end };
    }
    const method = canUseTab ? choice.method : 'fetch';
    const preview =
      this.isChecked || !isRepeatable(request) ? undefined : context.previews[visitKey(this.type, request.url)];
    const fetchPage = async (): Promise<FetchedPage> => {
      const at = context.now();
      // An answer of "not modified" has no values to check.
      const awaitsCheck = preview || (this.history.isSuspect && !this.isChecked);
      const validators = method === 'fetch' && !awaitsCheck ? request.validators : undefined;
      return { request, method, at, reading: await this.readBy(method, { ...request, validators }) };
    };
    let reading: HeldReading | undefined;
    if (preview) {
      // The other pages wait from the start, since the preview may spare them a tab.
      reading = await this.inForeground(async () => this.compareWithPreview(await fetchPage(), preview));
    } else {
      const page = await fetchPage();
      while (this.foreground) await this.foreground;
      const isStale = generation !== this.generation && isRepeatable(request);
      reading = isStale ? undefined : await this.examine(page);
    }
    if (!reading) return this.read(request, emit);
    context.pauseIfBlocked(reading.end, request);
    this.hasReadPages ||= !!reading.values;
    reading.batches.forEach(emit);
    // No other method can read a page that is off the recipe's own sites.
    return canRender ? reading.end : { ...reading.end, method: 'render' };
  }

  /** Checks the last stretch of pages, and waits for all checks. */
  async finish(): Promise<void> {
    await this.background;
    if (this.lastPage && this.isSampleDue) this.checkInBackground(this.lastPage);
    await this.whenIdle();
  }

  whenIdle(): Promise<unknown> {
    return this.background;
  }

  private get isSampleDue(): boolean {
    return this.uncheckedPages >= MIN_PAGES_FOR_LAST_SAMPLE;
  }

  private async readBy(method: ReadMethod, request: PageRequest): Promise<HeldReading> {
    const { read, signal } = this.context;
    const tab = { ...request.tab, fetchesInTab: method === 'tab-fetch' };
    const reading = await readHeld(read, { ...request, tab, isProbe: true }, signal);
    if (method !== 'fetch') reading.end = { method, ...reading.end };
    return reading;
  }

  private async readForCheck(method: ReadMethod, request: PageRequest): Promise<HeldReading> {
    const { url, tab } = request;
    if (method === 'render')
      return this.readBy(method, { kind: 'page', url, page: this.live, tab: { ...tab, isCheck: true } });
    if (method === 'tab-fetch' && !(await this.context.openFetchTab(url)))
      return { end: { finalUrl: url }, batches: [] };
    return this.readBy(method, { ...request, validators: undefined });
  }

  private compareWithPreview(page: FetchedPage, preview: PageValues): Promise<HeldReading | undefined> | HeldReading {
    const { end, values } = page.reading;
    const isTurnedAway = !!end.problem && outcomeOf(end.problem) === 'failed' && !isRetryable(end);
    const isComparable = values || (isTurnedAway && this.context.canUseTab(page.request.url));
    return isComparable ? this.check(page, this.signs.of(page.reading), preview) : page.reading;
  }

  /** Returns the reading to give out, or undefined if the page must be read by another method. */
  private async examine(page: FetchedPage): Promise<HeldReading | undefined> {
    const { context, signs, choice } = this;
    const { request, reading } = page;
    const { values, end } = reading;
    if (request.visit?.isControl || choice.isTabWorse) return reading;
    const found = signs.of(reading);
    const isShell = found.some(({ kind }) => kind === 'shell');
    const why = EMPTY_SHELL;
    if (!context.canUseTab(request.url) && !context.gatewayRenders) {
      if (isShell) await this.choose(page, { method: choice.method, why, lacksTab: true });
      return reading;
    }
    if (!isRepeatable(request)) {
      if (isShell) await this.choose(page, { method: 'render', why });
      return reading;
    }
    const due = signs.count(found);
    if (context.gatewayRenders) {
      // Rendering costs more credits, so it takes a sign that values are missing, and there are no samples.
      const lacksValues = this.history.isSuspect || found.some(({ kind }) => kind === 'never filled');
      const isWorthIt =
        due.some(({ kind }) => kind === 'shell') || (!this.isChecked && end.scriptProfile && lacksValues);
      return isWorthIt ? this.inForeground(() => this.check(page, found)) : reading;
    }
    const isBlank = () => !!values && !values.exhausted && !filledColumns(request.page, [values]).some(Boolean);
    const isSuspect = end.scriptProfile || this.history.isSuspect || (!this.hasReadPages && isBlank());
    const isFirst = !this.isChecked && values && isSuspect;
    if (isFirst || due.some(({ isUrgent }) => isUrgent)) return this.inForeground(() => this.check(page, found));
    if (!values || !isHarmless(page)) return reading;
    context.onHarmlessPage(request.url);
    if (end.scriptProfile) this.lastPage = page;
    if (end.scriptProfile) this.uncheckedPages++;
    if (context.now() >= this.nextSampleAt && !this.checks) this.checkInBackground(page);
    else if (due.length) this.checkInBackground(page, found);
    if (this.isSampleDue && !choice.isSampleDue) await this.store({ ...choice, isSampleDue: true });
    return reading;
  }

  private inForeground<T>(work: () => Promise<T>): Promise<T> {
    const result = work();
    const ended = () => {
      if (this.foreground === waiting) this.foreground = undefined;
    };
    const waiting: Promise<void> = result.then(ended, ended);
    this.foreground = waiting;
    return result;
  }

  /** Without `signs`, the page is a sample. */
  private checkInBackground(page: FetchedPage, signs?: Sign[]): void {
    this.nextSampleAt = signs ? this.nextSampleAt : Infinity;
    const isWanted = () => page.method === this.choice.method && (!signs || this.signs.unsettled(signs).length > 0);
    // A check that fails says nothing, and what has made it fail will stop the crawl itself.
    this.background = this.background.then(() => (isWanted() ? this.check(page, signs) : undefined)).catch(() => {});
  }

  private async check(page: FetchedPage, signs?: Sign[], preview?: PageValues): Promise<HeldReading | undefined> {
    const { context } = this;
    const { request, reading: first, method } = page;
    const [begunAt, isSample, pagesBefore] = [context.now(), !signs || !this.isChecked, this.uncheckedPages];
    if (first.values && isHarmless(page)) context.onHarmlessPage(request.url);
    this.checks++;
    try {
      const canUseTab = context.canUseTab(request.url) || !!context.gatewayRenders;
      const read = this.readForCheck.bind(this);
      const options = { request, first, method, preview, canUseTab, hasReadOthers: this.hasReadPages, read };
      const finding = await new PageCheck(options).run();
      // A tab may fail by chance, so the first check that has had nothing to compare with leaves the question open.
      const isOpen = !!first.values && !finding.isConfirmed && !finding.why && this.inconclusiveChecks++ === 0;
      if (isOpen) return finding.reading;
      this.isChecked ||= !!finding.reading?.values;
      this.signs.settle([...(signs ?? []), ...(finding.reading ? this.signs.of(finding.reading) : [])]);
      if (finding.isCured) this.generation++;
      if (finding.isCured) this.signs.resetCounts();
      if (isSample) this.uncheckedPages -= pagesBefore;
      if (finding.isOtherList) await this.store({ ...this.choice, url: request.url, isOtherList: true });
      if (finding.why) await this.choose(page, finding);
      else if (isSample && finding.isConfirmed)
        await this.store({ ...this.choice, checkedAt: page.at, isSampleDue: this.isSampleDue || undefined });
      return finding.reading;
    } finally {
      this.checks--;
      const idleMs = SAMPLE_IDLE_RATIO * Math.max(MIN_CHECK_MS, context.now() - begunAt);
      if (isSample || this.nextSampleAt === Infinity)
        this.nextSampleAt = context.now() + Math.max(idleMs, SAMPLE_IDLE_SHARE * (context.now() - this.startedAt));
      await context.afterCheck();
    }
  }

  private async choose(
    { request, reading, at }: FetchedPage,
    { method, why, isTabWorse, lacksTab }: Finding,
  ): Promise<void> {
    const { choice } = this;
    const movesUp = isCheaper(choice.method, method);
    if (!movesUp && (!lacksTab || choice.why)) return;
    if (movesUp) this.generation++;
    // A refusal says nothing against the pages that the site gave before it.
    const checkedAt = reading.values ? choice.checkedAt && Math.min(choice.checkedAt, at) : this.context.now();
    await this.store(
      {
        ...choice,
        method,
        why,
        url: request.url,
        checkedAt,
        isSampleDue: undefined,
        isTabWorse,
        lacksTab,
        isByGateway: this.context.gatewayRenders || undefined,
      },
      movesUp && this.hasReadPages && !!reading.values,
    );
  }

  private store(choice: MethodChoice, hasOutdatedPages?: boolean): Promise<void> {
    this.choice = choice;
    return this.context.onChoice(this.type, choice, hasOutdatedPages);
  }
}

/** An action must not happen twice, and where a session keeps a list's place, a second load would skip a page. */
const isRepeatable = ({ url, visit, tab }: PageRequest) =>
  !tab?.allowedActions?.length && !(visit?.auditsList === 'at-end' && isPlaceless(url));

/** True if the page can also be loaded later. A list's first page would put a session's place back. */
function isHarmless({ request, reading: { values } }: FetchedPage): boolean {
  return !values?.next || namesPlace(request.url, values.next) || !isPlaceless(values.next);
}
