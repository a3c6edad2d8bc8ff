import type { ChainEnd } from '../../core/model/paging';
import type { PageValues } from '../../core/model/values';
import { pageMissedFromZero } from '../../core/url/page-step';
import type { ListReading } from './list-reading';
import { OpenGroups } from './open-groups';
import type { LoadedPage } from './page-loader';
import { repeatsReferrer } from './pager-walks';
import { EMPTY_ROW, inherit, type PartialRow, rowFromTexts, withPosition } from './partial-row';
import { positionAt, type RouteEntry, type WalkPosition } from './route-entry';
import { hasContent, isLost, onLaterPage, ownRow, rowOnPage, withMissingLinks } from './row-parts';

import { newBranchState, readScope, type Walk, walkScopeBranches } from './scope-walk';
import type { Trail } from './trail';

// The rule numbers are those of docs/recipes.md.

/** Walks a page and its `next` pages (rule 6), up to one that is already in `seen`. */
export async function walkChain(
  walk: Walk,
  first: LoadedPage,
  entry: RouteEntry,
  from: Trail,
  seen: Set<string>,
): Promise<void> {
  const trail = walk.coverage.extendTrail(from, first);
  if (first.choices) return walkChoices(walk, first, entry, trail, seen);
  if (!entry.route.followsEveryNext && repeatsReferrer(first, entry.above.page))
    return walk.output.addEmittedElsewhere();
  return new ChainWalk(walk, first, entry, trail, seen).run();
}

/** A "for each" step is a branch: the page gives its rows once for each choice. */
async function walkChoices(walk: Walk, page: LoadedPage, entry: RouteEntry, trail: Trail, seen: Set<string>) {
  const { id, url, inputs = [], choices = [] } = page;
  if (seen.has(id)) return;
  seen.add(id);
  walk.appeared.add(id);
  const each = choices.map((choice) => ({ type: entry.route.type, url, inputs: [...inputs, choice] }));
  await walk.pages.eachPage(each, (chosen) => walkChain(walk, chosen, entry, trail, seen));
}

/** The pages of a chain count as one scope, and share this state. */
class ChainWalk {
  private above: PartialRow;
  /** The first page's values, which later pages inherit. */
  private firstValues?: PartialRow;
  /** The row that stands for the chain if its branches give none. */
  private fallback?: PartialRow;
  private end?: ChainEnd;
  private readonly list: ListReading;
  private walked = 0;
  private readonly branches = newBranchState();
  private readonly groups = new OpenGroups();
  private readonly pager;
  /** Items move between the pages of a chain and of a range, so an unread page could hide any row with these hashes. */
  private readonly pageHashes: number[];

  constructor(
    private readonly walk: Walk,
    private readonly first: LoadedPage,
    private readonly entry: RouteEntry,
    private trail: Trail,
    private readonly seen: Set<string>,
  ) {
    const { route, depth } = entry;
    const inputs = rowFromTexts(route.inputs, first.inputs ?? first.values?.inputs, depth);
    this.above = { ...inherit(entry.above, inputs), via: trail.via };
    this.pageHashes = trail.via.slice(entry.outer || trail.depth ? -1 : 0);
    this.list = walk.paging.open(first, route, !entry.outer && !trail.depth);
    this.pager = route.followsEveryNext ? walk.pagers.open(route.type, this.above.page) : undefined;
  }

  async run(): Promise<void> {
    const { walk, entry } = this;
    const before = walk.output.checkpoint();
    const stoppedAt = await this.walkPages();
    const { end, fallback } = this;
    walk.paging.close(this.list, this.first, { end, stoppedAt });
    walk.coverage.noteSearch(this.first, entry.route, this.walked);
    // A hub gives no row (rule 7).
    if (walk.output.hasRowsSince(before) || entry.route.hasBackLink || !fallback || !hasContent(fallback)) return;
    // A search that the site says has no hits leaves only the word that was asked for (rule 4).
    const { inputs } = entry.route;
    if (this.first.values?.exhausted && [...fallback.cells.keys()].every((name) => inputs.includes(name))) return;
    await walk.output.addFallback(fallback, entry.depth, before);
  }

  /** Returns the page that kept the chain from going on, if one did. */
  private async walkPages(): Promise<LoadedPage | undefined> {
    const { walk, pager } = this;
    let stoppedAt: LoadedPage | undefined;
    const missed = await this.loadMissedPage();
    const startsWithMissed = missed && new URL(this.first.url).searchParams.has(this.entry.route.pageParam ?? '');
    for (let page: LoadedPage | undefined = startsWithMissed ? missed : this.first; page; ) {
      const goesOn: boolean = !this.seen.has(this.idOf(page)) && (await this.walkPage(page));
      // The page was redirected to one already read, so its own rows were not seen.
      if (!goesOn && page.asked !== page.url) walk.coverage.noteUnread(this.pageHashes);
      // A pager's other pages are read although one fails. An unread one lies past the end that the crawl found.
      const isMissed = page.outcome === 'failed' || page.outcome === 'refused' || page.outcome === 'skipped';
      if (!goesOn && (!pager || isMissed)) stoppedAt ??= page;
      const url: string | false | null | undefined = pager
        ? pager.next()
        : goesOn &&
          !this.end &&
          (missed && !startsWithMissed && page === this.first ? missed.asked : this.addressAfter(page));
      page = url ? await walk.pages.get({ type: this.entry.route.type, url }) : undefined;
    }
    return stoppedAt;
  }

  /** Returns the page that showed after the list's end that the site counts from 0. Its rows belong at the start. */
  private async loadMissedPage(): Promise<LoadedPage | undefined> {
    const {
      first,
      entry: { route },
    } = this;
    const url = route.pageParam && first.values && pageMissedFromZero(first.url, route.pageParam);
    const page = url && !this.seen.has(first.id) ? await this.walk.pages.get({ type: route.type, url }) : undefined;
    const known = new Set(first.values?.marks?.items);
    const isNew =
      page && !page.repeats && !this.seen.has(page.id) && page.values?.marks?.items.some((each) => !known.has(each));
    return isNew ? page : undefined;
  }

  private addressAfter({ probe, values }: LoadedPage): string | null | undefined {
    // The probe at the end of a counted list leads back to its start.
    return values?.exhausted && this.entry.route.pageParam ? values.next : (probe ?? values?.next);
  }

  /** Returns whether the page's own Next can be followed. */
  private async walkPage(page: LoadedPage): Promise<boolean> {
    const { walk, entry, pager } = this;
    const { route } = entry;
    const at = positionAt(page, entry, this.trail);
    if (route.hasNext || !this.above.position?._page) this.above = withPosition(this.above, { _page: this.walked + 1 });
    this.seen.add(this.idOf(page));
    walk.appeared.add(this.idOf(page));
    if (pager?.add(page)) return true;
    if (page.outcome !== 'unread' || !pager) walk.coverage.note(page, route, this.pageHashes);
    if (!page.values) {
      // A page that was not read gives a row that says why (rule 4).
      const row = this.errorRow(page);
      if (isLost(page) || (page === this.first && row.cells.size > 0))
        await walk.output.add(inherit(row, ownRow(route.scope, [], at)));
      return false;
    }
    this.end = pager || page === this.first ? undefined : page.ends;
    const repeats = !!page.repeats && !pager && page !== this.first;
    const views = this.list.add({ ...page, repeats });
    if (repeats) return true;
    this.walked++;
    for (const view of views) await this.walkView(this.groups.fill(view, route.scope), at);
    // A list that broke off keeps its rows, and ends in one that says why (rule 4).
    if (isLost(page)) await walk.output.add(this.errorRow(page));
    this.trail = { ...this.trail, referrer: page.url };
    return !isLost(page);
  }

  private async walkView(view: PageValues, at: WalkPosition): Promise<void> {
    const { walk, entry } = this;
    const { scope, hasBackLink } = entry.route;
    const read = await readScope(walk, scope, view, at);
    const own = this.firstValues && !view.isForOneItem ? inherit(this.firstValues, onLaterPage(read.row)) : read.row;
    if (!view.isForOneItem) this.firstValues ??= { ...EMPTY_ROW, cells: own.cells };
    read.row = inherit(inherit(this.above, rowOnPage(at.page, entry)), own);
    this.fallback ??= withMissingLinks(read.row, scope, view);
    await walkScopeBranches(walk, scope, view, read, at, this.branches);
    // With fields alone, each page is one row (rule 7).
    const isRow = hasBackLink ? !(entry.navigates && scope.onlyDiscovers) : hasContent(read.row);
    if (!scope.branches && isRow) await walk.output.add(read.row);
  }

  private errorRow(page: LoadedPage): PartialRow {
    return inherit(
      inherit(this.above, this.firstValues ?? EMPTY_ROW),
      rowOnPage({ ...page, values: undefined }, this.entry),
    );
  }

  /** An audit has a row for each address, also where two of them end at one page. */
  private idOf(page: LoadedPage): string {
    const { route } = this.entry;
    return route.isAudit && !route.scope.branches && !page.inputs ? `${page.asked} ${route.type}` : page.id;
  }
}
