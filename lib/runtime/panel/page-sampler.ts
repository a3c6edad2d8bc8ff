import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { browser } from 'wxt/browser';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { hostPermissionsFor } from '../../core/recipe/recipe-sites';
import { fieldsIn } from '../../core/recipe/scopes';
import { indexOfItem, itemsToCompare, linkedItems } from '../../engine/preview/linked-items';
import type { OtherPage, OtherPages } from '../rpc/picker-protocol';
import { hasTabPermission } from './next-trial';
import type { PanelBuilder } from './panel-builder';
import { asOtherPage, readOtherPage } from './read-other-page';

/** A tab takes seconds over a page, so fewer are read that way. */
const MAX_PAGES_IN_TAB = 2;
/** At a slow pace, the pages that have come after this long are used without waiting for the rest. */
const MAX_BATCH_MS = 6000;

/** Reads a few other pages of the kind that the tab is on, and hands them to the picker, which learns from them all. */
export class PageSampler {
  readonly #isReading = signal(false);
  /** The pages that have been read, by method and address. */
  readonly #read = new Map<string, Promise<OtherPage | undefined>>();
  #itemPages?: OtherPages;
  #nextPage?: { after: string; page: OtherPage };
  #work: Promise<unknown> = Promise.resolve();
  #control = new AbortController();
  /** True if the pages need a tab, and Gleaner may not open one yet. */
  #lacksPermission = false;

  readonly isReading: ReadonlySignal<boolean> = this.#isReading;

  /** The items that lead to the current page type, and the place of the one that the tab is on. */
  readonly position = computed(() => {
    const { editor, currentPage } = this.builder;
    const [page, samples] = [currentPage.value, editor.samples.value];
    const items = editor.isStartType.value || !page.url ? [] : linkedItems(editor.recipe.value, samples, page.type);
    return { items, index: indexOfItem(items, samples, page) };
  });

  /** Identifies the page in the tab, once the picker has said what it offers there. */
  readonly #subject = computed(() => {
    const { tab, editor, offered, isPicking, liveCheck } = this.builder;
    const sample = tab.isConnected && tab.suggestions.value ? editor.sampleAt(tab.url.value) : undefined;
    const isReady = sample && isPicking.value && (!offered.value || fieldsIn(sample.page).length > 0);
    // A click on a value that a script has drawn makes fetched pages useless.
    return isReady && !tab.picker.frameDepth
      ? `${editor.type.value} ${tab.url.value} ${liveCheck.lack} ${crawlSettings(editor.recipe.value).robots}`
      : undefined;
  });

  constructor(private readonly builder: PanelBuilder) {}

  start(): void {
    this.#subject.subscribe((subject) => {
      this.#control.abort();
      this.#control = new AbortController();
      this.#itemPages = undefined;
      this.#lacksPermission = false;
      this.#isReading.value = false;

      if (subject) this.#startSampling();
    });
    browser.permissions.onAdded.addListener(() => this.#retryWithPermission());
  }

  /**
   * Asks for a site that scripts draw, because its items' pages can only be compared in a tab. Run would ask anyway. It
   * must be called in a click, for Chrome's prompt.
   */
  askForSiteIfDrawn(): void {
    const { liveCheck, shownPage, shownRecipe } = this.builder;
    if (liveCheck.lack === 'scripts' && !shownPage.value.steps)
      browser.permissions.request({ origins: hostPermissionsFor(shownRecipe.value) }).catch(() => {});
  }

  /** Takes the page that the trial of Next has fetched. */
  addNextPage(after: string, document: Document, url: string): void {
    const page = asOtherPage(document, url, url, after);
    if (!page) return;
    this.#nextPage = { after, page: { ...page, isNextPage: true } };
    this.#await(this.#send());
  }

  /** Settles when the offer has what the other pages show. A table that the person has kept waits for nothing. */
  async whenDecided(): Promise<void> {
    if (!this.builder.isBlank.value) return;
    await this.#work;
    // Run has asked for the site by now.
    this.#retryWithPermission();
    await this.#work;
  }

  /** Takes the tab to the page of the item that is `by` places further in the list. */
  step(by: number): void {
    const { builder } = this;
    const { items, index } = this.position.value;
    const item = items[index + by];
    if (!item) return;
    if (builder.tab.suggestions.value?.isChosenByPerson) builder.keepOffer();
    builder.goTo({ type: builder.editor.type.value, url: item.url });
  }

  #startSampling(): void {
    // Pages that cannot be had leave the offer as one page gives it.
    this.#await(this.#sampleItems(this.#control.signal).catch(() => {}));
  }

  #retryWithPermission(): void {
    if (!this.#lacksPermission) return;
    this.#lacksPermission = false;
    this.#startSampling();
  }

  /** Work for a page that the tab has left may never settle, so it is not waited for. */
  #await(work: Promise<unknown>): void {
    const { signal } = this.#control;
    const left = new Promise((resolve) => signal.addEventListener('abort', resolve));
    this.#work = Promise.all([this.#work, Promise.race([work, left])]);
  }

  async #sampleItems(signal: AbortSignal): Promise<void> {
    const { builder } = this;
    const { editor, tab, liveCheck, linkChoices } = builder;
    const [page, url] = [editor.page.value, tab.url.value];
    const { items, index } = this.position.value;
    const sample = editor.sampleAt(url);
    // A link that the person has pointed at may be a command in words that Gleaner does not know.
    const mayRead = sample && linkChoices.isKnownPage(editor.type.value) && !page.steps && !page.frame;
    const wanted = mayRead ? itemsToCompare(items, index, new URL(url).origin) : [];
    if (!sample || !wanted.length) return this.#send();
    this.#isReading.value = true;
    try {
      const inTab = page.live === true || (page.live !== false && (await liveCheck.needsTab(sample)));
      this.#lacksPermission = inTab && !(await hasTabPermission(builder));
      // A tab always has the person's login.
      const mayUseTab = !this.#lacksPermission && crawlSettings(editor.recipe.value).login;
      const pages: OtherPage[] = [];
      const began = Date.now();
      for (const { url: address, row } of inTab ? wanted.slice(0, mayUseTab ? MAX_PAGES_IN_TAB : 0) : wanted) {
        if (signal.aborted) return;
        const key = `${inTab} ${address}`;
        if (!this.#read.has(key)) this.#read.set(key, readOtherPage(builder, address, inTab));
        const other = await this.#read.get(key);
        if (other) pages.push({ ...other, row });
        else this.#read.delete(key);
        if (other && !signal.aborted && Date.now() - began > MAX_BATCH_MS) await this.#useItemPages(pages);
      }
      if (!signal.aborted) await this.#useItemPages(pages);
    } finally {
      if (!signal.aborted) this.#isReading.value = false;
    }
  }

  async #useItemPages(pages: OtherPage[]): Promise<void> {
    const { editor, tab, isBlank } = this.builder;
    const { items, index } = this.position.value;
    const wasOneRow = !tab.suggestions.value?.page.lists;
    this.#itemPages = { pages, row: items[index]?.row ?? {} };
    await this.#send();
    // A table that the person has begun is left alone, so the list that other pages have shown is a click away.
    const { page } = tab.suggestions.value ?? {};
    if (wasOneRow && page?.lists && !isBlank.value && !editor.page.value.lists)
      this.builder.showNotice('Other items’ pages are lists.', [{ page, message: 'Take a row for each entry' }]);
  }

  async #send(): Promise<void> {
    const { tab } = this.builder;
    const next = this.#nextPage?.after === tab.url.value ? [this.#nextPage.page] : [];
    const pages = [...(this.#itemPages?.pages ?? []), ...next];
    if ((pages.length || this.#itemPages) && tab.isConnected)
      await tab.picker.setOtherPages({ ...this.#itemPages, pages });
  }
}
