import { unusedName } from '../../core/base/text';
import { clicksItems, loadsInPlace, needsTab } from '../../core/recipe/live';
import type { Field, PageType, Scope, Step } from '../../core/recipe/schema';
import { discardsFirst } from './actions';
import { needsLayout } from './jquery';
import { PageFiller } from './page-filler';
import { isLinkSelector, type SelectorTree } from './selector-tree';
import type { AddNote, SitemapSelector } from './selectors';

/** Selectors with several parents are written out once for each, and so can multiply. */
const MAX_PARTS = 20_000;

interface Extras {
  /** The steps that are done to the page before these selectors read it. */
  steps?: Step[];
  fields?: Field[];
}

/** Makes a page type of each set of selectors that reads a page. Links with the same children share one. */
export class PageTypeBuilder {
  readonly types = new Map<string, PageType>();
  private readonly names = new Map<string, string>();
  private parts = 0;

  constructor(
    readonly tree: SelectorTree,
    readonly note: AddNote,
  ) {}

  countPart(): void {
    if (++this.parts > MAX_PARTS)
      throw new Error(`its selectors unfold into more parts than the limit of ${MAX_PARTS.toLocaleString('en')}`);
  }

  typeFor(selectors: SitemapSelector[], wanted: string, extras: Extras = {}): string {
    const key = JSON.stringify([selectors.map(({ id }) => id), extras]);
    const known = this.names.get(key);
    if (known !== undefined) return known;
    const name = unusedName(wanted.trim(), [...this.types.keys(), '__proto__']);
    const page: PageType = structuredClone(extras);
    this.names.set(key, name);
    this.types.set(name, page);
    const [now, later] = this.splitAtClick(selectors);
    const filler = new PageFiller(this, name, page, now);
    filler.fill();
    if (later[0]) filler.readAgain(later, `after ${later[0].id.trim()}`, extras.steps);
    finalisePage(
      page,
      this.tree.onPage(now).some(({ parts }) => needsLayout(parts)),
    );
    return name;
  }

  /** Web Scraper reads in order, so values before a click must not be read after it. Such a page is read twice. */
  private splitAtClick(all: SitemapSelector[]): [SitemapSelector[], SitemapSelector[]] {
    const { tree } = this;
    if (tree.onPage(all).some((each) => tree.isLoop(each) || each.kind === 'Pagination')) return [all, []];
    const isValue = (each: SitemapSelector) =>
      !tree.branches(each) && !tree.isAction(each) && !(isLinkSelector(each) && tree.childrenOf(each.id).length);
    for (const [i, click] of all.entries()) {
      if (click.kind !== 'ElementClick' || tree.branches(click)) continue;
      const readsFirst = !tree.isAction(click) && !discardsFirst(click);
      const before = all.slice(0, i + Number(readsFirst)).filter(isValue);
      const after = all.filter((each) => !before.includes(each));
      // The changed id has no children, so only the selector's clicks remain.
      const clicks = readsFirst ? [{ ...click, id: `${click.id} ` }] : [];
      if (before.length && after.some((each) => !tree.isAction(each))) return [before, [...clicks, ...after]];
    }
    return [all, []];
  }
}

function dropEmptyLists(scope: Scope): void {
  scope.lists?.forEach(dropEmptyLists);
  const kept = scope.lists?.filter(({ fields, lists, links }) => fields || lists || links);
  scope.lists = kept?.length ? kept : undefined;
  if (!scope.fields?.length) scope.fields = undefined;
}

/** Decides how a page type is read, once all of its parts are known. */
function finalisePage(page: PageType, usesLayout: boolean): void {
  dropEmptyLists(page);
  const { next, steps = [] } = page;
  if (next?.by === 'scroll' && !page.lists) page.next = undefined;
  const keepsChoice = steps.some(({ each }) => each);
  if (next?.by === 'auto' && (keepsChoice || clicksItems(page))) next.by = 'click';
  if (next && steps.length && !loadsInPlace(page) && !keepsChoice) next.anew = true;
  if (!needsTab(page)) page.live = usesLayout || 'auto';
}
