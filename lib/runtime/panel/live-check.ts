import { signal } from '@preact/signals';
import { outcomeOf } from '../../core/model/reader';
import { siteScopeOf } from '../../core/model/site-scope';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { isLive } from '../../core/recipe/live';
import { sitesOf } from '../../core/recipe/recipe-sites';
import type { PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import type { Sample } from '../../engine/preview/samples';
import { isNestedTooDeep } from '../../page/dom/nesting';
import { extract } from '../../page/extract/extract';
import { tabFindsMore } from '../../page/parse/compare-readings';
import { parsePage } from '../../page/parse/parse-page';
import { withPage } from '../../recipe-io/edit/changes';
import { type DraftReader, draftReader } from './draft-reader';
import type { PanelBuilder } from './panel-builder';

/** A script may add an advert or two to a page that can be fetched all the same. */
const MIN_FILLED_SHARE = 0.9;
/** Chrome allows a permission prompt for only 5 s after the click on Run. */
const MAX_WAIT_MS = 4000;

/** `refused` means that the site shows the page to its own tab and not to a fetch. Undefined means no verdict. */
type FetchedCopy = Document | 'refused' | undefined;

/** Compares the page in the tab with a fetched copy, and makes its page type live if only the tab has the values. */
export class LiveCheck {
  /** The address of the last page that needed a tab. */
  private readonly liveUrl = signal<string | undefined>(undefined);
  private copy?: { key: string; fetched: Promise<FetchedCopy> };
  private checking: Promise<unknown> = Promise.resolve();

  constructor(private readonly builder: PanelBuilder) {}

  /** True if the page needs a tab, which a recipe without the person's login cannot use. */
  get lacksLogin(): boolean {
    return this.needsTabHere && !this.usesLogin;
  }

  /** Returns an offered table as it would be kept. */
  withVerdict(page: PageType): PageType {
    return this.needsTabHere && !isLive(page) && this.usesLogin ? { ...page, live: page.live ?? true } : page;
  }

  check(sample: Sample): void {
    if (isLive(sample.page) || sample.page.live === false || !fieldsIn(sample.page).length) return;
    // A page that cannot be compared is for the run to report, and must not keep it from starting.
    const verdict = this.needsTab(sample).catch(() => false);
    this.checking = verdict.then((needsTab) => {
      if (sample.url !== this.builder.tab.url.value) return;
      this.liveUrl.value = needsTab ? sample.url : undefined;
      this.applyVerdict();
    });
  }

  /** Settles when the verdict on this page is in the recipe, or when its fetch takes too long. */
  async whenDecided(): Promise<void> {
    await Promise.race([this.checking, new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MS))]);
    this.applyVerdict();
  }

  private get needsTabHere(): boolean {
    return this.liveUrl.value === this.builder.tab.url.value;
  }

  private get usesLogin(): boolean {
    return crawlSettings(this.builder.editor.recipe.value).login;
  }

  private async needsTab({ url, page, values, status = 0 }: Sample): Promise<boolean> {
    // If the tab got an error too, the fetch's error says nothing.
    if (status >= 400) return false;
    const scrolled = this.builder.tab.scrollFinding.value;
    const copy = await this.copyOf(url);
    if (!(copy instanceof Document)) return copy === 'refused';
    // Rows that a trial scroll has loaded say nothing about how the page is drawn.
    const lists = values.lists.map((items, i) =>
      !i && scrolled?.state === 'grows' ? items.slice(0, scrolled.itemsBefore) : items,
    );
    return tabFindsMore(page, { ...values, lists }, extract(copy, page, url), MIN_FILLED_SHARE);
  }

  /** Returns the fetched copy of the tab's page. Each page is fetched once, however often its columns change. */
  copyOf(url: string): Promise<FetchedCopy> {
    const { editor, tab } = this.builder;
    const recipe = editor.recipe.value;
    const key = JSON.stringify([url, this.usesLogin, siteScopeOf(sitesOf(recipe)).isOwn(url)]);
    if (this.copy?.key === key) return this.copy.fetched;
    // Fetches wait for the host's pace, so those of pages that the person has left must not pile up.
    const fetched = Promise.allSettled([this.copy?.fetched]).then(() => {
      if (tab.url.value === url) return fetchCopy(draftReader(recipe, editor.id.value), url);
      if (this.copy?.key === key) this.copy = undefined;
    });
    this.copy = { key, fetched };
    return fetched;
  }

  private applyVerdict(): void {
    const { builder } = this;
    const { editor } = builder;
    const page = editor.page.value;
    const isUndecided = !builder.isBlank.value && page.live === undefined && !isLive(page);
    if (!this.needsTabHere || !isUndecided || !this.usesLogin) return;
    const changed = withPage(editor.recipe.value, editor.type.value, { ...page, live: true });
    if (editor.canUndo.value) editor.amend(changed);
    else if (!editor.canRedo.value)
      builder.changeBehindOffer(() => changed, 'This page is now drawn by JavaScript, so the recipe was changed.');
  }
}

async function fetchCopy(read: DraftReader, url: string): Promise<FetchedCopy> {
  const { text, status, problem } = await read({ kind: 'text', url });
  if (text !== undefined) return isNestedTooDeep(text) ? 'refused' : parsePage(text);
  // A redirect off the recipe's sites is refused by Gleaner, and not by the site.
  if (problem && outcomeOf(problem) === 'refused') return;
  // A busy site may well answer in a minute.
  return status && status < 500 && status !== 429 ? 'refused' : undefined;
}
