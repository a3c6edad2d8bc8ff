import type { MethodChoice, ReadMethod } from '../../../core/model/read-method';
import type { PageRequest } from '../../../core/model/read-request';
import type { PageValues, ScopeValues } from '../../../core/model/values';
import { namesPlace } from '../../../core/url/page-step';
import { type Difference, findDifferences } from '../../../page/parse/compare-readings';
import { filledColumns, valueTablesOf } from '../../../page/parse/value-tables';
import type { HeldReading } from './held-reading';
import { areAmong, wantsScrollTrial } from './scroll-check-reader';

/** Two fetches in a row show values that take turns, which one before and one after a tab's load would hide. */
const MAX_REFETCHES = 2;

export const EMPTY_SHELL = 'a fetched one is empty until its scripts have run';

interface PageCheckOptions {
  request: PageRequest;
  /** The page as the run has fetched it, and the method that it used. */
  first: HeldReading;
  method: ReadMethod;
  preview?: PageValues;
  canUseTab: boolean;
  /** True if this method has read other pages of the type. */
  hasReadOthers: boolean;
  /** Gives no values if the method cannot be used. A tab gives up where it would have to be shown. */
  read(method: ReadMethod, request: PageRequest): Promise<HeldReading>;
}

export interface Finding extends Pick<MethodChoice, 'method' | 'why' | 'isTabWorse' | 'lacksTab' | 'isOtherList'> {
  /** The page as that method reads it, if it has done so. */
  reading?: HeldReading;
  /** True if a tab or the preview agrees with the method that was in use. */
  isConfirmed?: boolean;
  /** True if that method failed until a tab had been to the site, as with a challenge that sets a cookie. */
  isCured?: boolean;
}

/** Finds the cheapest method that reads a page as a tab shows it. */
export class PageCheck {
  /** The fetches by the method in use, the latest last. */
  private readonly fetches: HeldReading[];
  private tab?: HeldReading;
  /** The items that the tab had beyond the fetched ones, if it made a trial scroll. */
  private scrolledItems?: ScopeValues[];

  constructor(private readonly options: PageCheckOptions) {
    this.fetches = [options.first];
  }

  async run(): Promise<Finding> {
    const finding = await this.findMethod();
    return { ...finding, isOtherList: !finding.isTabWorse && (await this.showsOtherList()) };
  }

  /** True if most items of a fresh start page are new to the person, and are not chosen anew at each load. */
  private async showsOtherList(): Promise<boolean> {
    const { request, preview } = this.options;
    const namesIn = (values?: PageValues) =>
      new Set(
        values && valueTablesOf(request.page, values)[1]?.columns.find(({ cells }) => cells.some(Boolean))?.cells,
      );
    const [seen, fresh] = [namesIn(preview), namesIn(this.tab?.values)];
    if (!request.visit?.isStart || !seen.size || 2 * fresh.intersection(seen).size >= fresh.size) return false;
    return fresh.isSubsetOf(namesIn(await this.readInTab()));
  }

  private async findMethod(): Promise<Finding> {
    const { first, method, preview, canUseTab, request } = this.options;
    if (preview && first.values) {
      const [difference] = await this.differencesFrom(preview, method, this.fetches);
      if (!difference) return this.kept({ isConfirmed: true });
      if (!canUseTab) return this.kept({ lacksTab: true, why: difference.words });
    }
    const shown = await this.readInTab();
    const reference = shown ?? preview;
    if (!reference) return this.withoutReference();

    const before = this.compare(reference, this.fetches);
    // If the tab got the same markup, what that lacks has come from scripts, and no other fetch can bring it.
    const isSameMarkup = !!first.end.markupSize && first.end.markupSize === this.tab?.end.markupSize;
    const isDrawn = isSameMarkup && before.some(({ isMissing }) => isMissing);
    if (before.length && !isDrawn) await this.fetchAgain(method, this.fetches);
    const found = await this.differencesFrom(reference, method, this.fetches);
    const differences = shown ? await this.withoutScriptNoise(found) : found;
    const why = differences[0]?.words;
    if (why) {
      const inTab = !isDrawn && (await this.fetchInTab(reference, differences));
      if (inTab) return { method: 'tab-fetch', reading: inTab, why, isTabWorse: !shown };
      // The check's tab has not audited its list.
      return { method: 'render', reading: shown && !request.visit?.auditsList ? this.tab : undefined, why };
    }
    // The person came by a link, so the site may have shown them what it keeps from a newly opened tab.
    const lack = shown && preview && this.compare(preview, this.fetches).find(({ isMissing }) => isMissing);
    const inTab = lack && (await this.fetchInTab(preview, [lack]));
    if (inTab) return { method: 'tab-fetch', reading: inTab, why: lack.words, isTabWorse: true };
    return this.kept({ isConfirmed: true, isCured: !this.fetches.includes(first) });
  }

  private kept(finding: Partial<Finding> = {}): Finding {
    const latest = this.fetches.at(-1) as HeldReading;
    const reading = { ...latest, end: { ...latest.end, scrolledItems: this.scrolledItems } };
    return { method: this.options.method, reading, ...finding };
  }

  private async withoutReference(): Promise<Finding> {
    const { first, method, hasReadOthers } = this.options;
    if (first.values) {
      const needsTab = first.end.scriptProfile?.isShell && !this.tab?.values && !this.filledIn(first).every(Boolean);
      return needsTab ? { method: 'render', why: EMPTY_SHELL } : this.kept();
    }
    // A login that has expired, or a challenge that a tab fails, is for the person.
    if (hasReadOthers && first.end.problem?.reason !== 'http') return this.kept();
    if (await this.fetchAgain(method, this.fetches)) return this.kept({ isCured: true });
    // A site that asks for a Referer turns a newly opened tab away too.
    const inTab = await this.fetchInTab();
    return inTab ? { method: 'tab-fetch', reading: inTab, why: refusalIn(first), isTabWorse: true } : this.kept();
  }

  private filledIn({ values }: HeldReading): boolean[] {
    return values ? filledColumns(this.options.request.page, [values]) : [];
  }

  /** Returns undefined if the tab fails, or finds nothing where a fetch does. */
  private async readInTab(): Promise<PageValues | undefined> {
    const { request, first, read } = this.options;
    const isScrollTrial = !this.tab && !!first.values && wantsScrollTrial(request, first.values, first.end);
    const tab = await read('render', { ...request, tab: { isScrollTrial } });
    this.tab ??= tab;
    this.scrolledItems ??= tab.end.scrolledItems;
    if (!this.filledIn(tab).some(Boolean) && (!first.values || this.filledIn(first).some(Boolean))) return;
    return tab.values && this.withoutNextPage(tab.values);
  }

  /** A list whose end is in view may load its next page at once, which the run reads anyway. */
  private async withoutNextPage(shown: PageValues): Promise<PageValues> {
    const { request, first, method, read } = this.options;
    const [[items = [], ...otherLists], [known = []] = []] = [shown.lists, first.values?.lists];
    const [added, next] = [items.slice(known.length), first.values?.next];
    if (!added.length || !known.length || !next || !namesPlace(request.url, next)) return shown;
    const [nextItems = []] = (await read(method, { ...request, url: next })).values?.lists ?? [];
    if (!areAmong(added, nextItems, known)) return shown;
    this.scrolledItems &&= [...added, ...this.scrolledItems];
    return { ...shown, lists: [items.slice(0, known.length), ...otherLists], next: null, pager: undefined };
  }

  private compare(reference: PageValues, fetches: HeldReading[]): Difference[] {
    const values = fetches.flatMap((each) => each.values ?? []);
    if (values.length) return findDifferences(this.options.request.page, reference, values);
    return [{ words: refusalIn(fetches[0]), isMissing: true }];
  }

  /** Returns false if the fetch fails. One that fills further columns replaces the earlier ones, which were wrong. */
  private async fetchAgain(method: ReadMethod, fetches: HeldReading[]): Promise<boolean> {
    const reading = await this.options.read(method, this.options.request);
    if (!reading.values) return false;
    const before = fetches.map((each) => this.filledIn(each));
    const isBetter = this.filledIn(reading).some((isFilled, i) => isFilled && !before.some((filled) => filled[i]));
    if (isBetter || !fetches[0]?.values) fetches.length = 0;
    fetches.push(reading);
    return true;
  }

  /** Fetches the page again for as long as that may show the differences to be chance. */
  private async differencesFrom(
    reference: PageValues,
    method: ReadMethod,
    fetches: HeldReading[],
    known: Difference[] = [],
  ) {
    const isCertain = ({ isMissing, words }: Difference) => isMissing || known.some((each) => each.words === words);
    for (let tries = fetches.length; ; tries++) {
      const differences = this.compare(reference, fetches);
      if (!differences.length || differences.some(isCertain) || tries > MAX_REFETCHES) return differences;
      if (!(await this.fetchAgain(method, fetches))) return differences;
    }
  }

  /** Leaves out what a second load in a tab shows otherwise. */
  private async withoutScriptNoise(differences: Difference[]): Promise<Difference[]> {
    const again = differences.length && differences.every(({ mayVary }) => mayVary) && (await this.readInTab());
    if (!again) return differences;
    const lasting = new Set(this.compare(again, this.fetches).map(({ words }) => words));
    return differences.filter(({ words }) => lasting.has(words));
  }

  /** Returns a fetch from inside a tab, if that agrees with the reference, or without one has any value. */
  private async fetchInTab(reference?: PageValues, known?: Difference[]): Promise<HeldReading | undefined> {
    const { method, request, read } = this.options;
    const reading = method === 'fetch' && (await read('tab-fetch', request));
    if (!reading || !this.filledIn(reading).some(Boolean)) return;
    const fetches = [reading];
    const differences = reference ? await this.differencesFrom(reference, 'tab-fetch', fetches, known) : [];
    return differences.length ? undefined : fetches.at(-1);
  }
}

const refusalIn = (reading?: HeldReading) => `a fetch fails (${reading?.end.problem?.message ?? 'no values'})`;
