import { isEmptyPage } from '../../core/model/empty-page';
import type { ChainEnd } from '../../core/model/paging';
import type { TableSummary } from '../../core/model/table-summary';
import type { ScopeValues } from '../../core/model/values';
import { STORED_RESOURCE_TYPES } from '../../core/model/visit-kind';
import { type LinkPlan, planOf, type ScopePlan } from '../../core/recipe/plan';
import type { Recipe } from '../../core/recipe/schema';
import { Coverage, pageHash } from './coverage';
import { type LoadedPage, PageLoader, type PageRef, type PageSource } from './page-loader';
import { PagerWalks, repeatsReferrer } from './pager-walks';
import { type PageSummary, PagingTracker, summarisePage } from './paging-tracker';
import { EMPTY_ROW, inherit, joinRows, type PartialRow, rowFromTexts, withPosition } from './partial-row';
import { enterLink, outermostEntryOf, positionAt, type RouteEntry, trailFrom, type WalkPosition } from './route-entry';
import { hasContent, isLost, missingLinkRow, onLaterPage, ownRow, rowOnPage, withMissingLinks } from './row-parts';
import type { Trail } from './trail';
import { UnfollowedLinks } from './unfollowed-links';

// The numbers in this file's comments are the row rules of docs/recipes.md.

/** An address, with the values of its "for each" steps so far and those that its line of a file had. */
export interface StartAddress extends Omit<PageRef, 'type'> {
  carried?: string[];
  /** The address with a range that it is one of. */
  range?: string;
  /** It is a file of the sitemap that gave no addresses. */
  isSitemap?: boolean;
}

export interface Derivation {
  recipe: Recipe;
  starts(): Iterable<StartAddress>;
  source: PageSource;
}

type Emit = (row: PartialRow) => Promise<void> | void;

interface Discovery extends PageRef {
  entry: RouteEntry;
  trail: Trail;
}

/** A scope's own values with those of its joins, and for each of its links, the back links found behind it. */
interface Held {
  row: PartialRow;
  discoveries: Discovery[][];
}

/** Turns visits into rows, in an order that depends on the pages alone. Gives what it saw of their paging and links. */
export async function deriveRows(
  { recipe, starts, source }: Derivation,
  emit: Emit,
): Promise<Pick<TableSummary, 'paging' | 'shunned' | 'cutShort' | 'holes' | 'census'>> {
  const pages = new PageLoader(source);
  const appeared = new Set<string>();
  const started = new Set<string>();
  const discovered = new Map<string, Discovery>();
  /** The entry of each page that a branch has discovered, and the entries whose discovered pages gave rows. */
  const hubs: RouteEntry[] = [];
  const fruitful = new Set<RouteEntry>();
  const postponed: { row: PartialRow; hubs: RouteEntry[] }[] = [];
  let rows = 0;
  const paging = new PagingTracker();
  const fans = new PagerWalks();
  const coverage = new Coverage();
  const unfollowed = new UnfollowedLinks(recipe);

  async function give(row: PartialRow) {
    rows++;
    await emit(row);
  }

  function discover(discovery: Discovery) {
    const key = `${discovery.url} ${discovery.type}`;
    if (discovered.has(key)) return;
    discovered.set(key, discovery);
    if (discovery.entry.byBranch) hubs.push(discovery.entry);
  }

  /** 4: the row of a scope whose branches gave nothing. Behind a hub they may give rows yet, which carry its values. */
  async function giveAlone(row: PartialRow, depth: number, hubsBefore: number) {
    const below = hubs.slice(hubsBefore).filter((hub) => hub.depth > depth);
    if (!below.length) return give(row);
    rows++;
    postponed.push({ row, hubs: below });
  }

  /** 1, 2 */
  async function hold(scope: ScopePlan, values: ScopeValues, at: WalkPosition): Promise<Held> {
    let row = ownRow(scope, values.fields, at);
    const own = row;
    const discoveries: Discovery[][] = [];
    for (const [i, link] of scope.links.entries()) {
      const found = values.links[i] ?? [];
      if (link.kind === 'back') {
        const entry = outermostEntryOf(link.to, at.entry);
        const trail = trailFrom(at);
        discoveries[i] = found
          .filter((each) => unfollowed.follows(each))
          .map(({ url }) => ({ url, type: link.to.type, entry, trail }));
      } else if (link.kind === 'join' && found[0]) {
        const entry = enterLink(link, inherit(at.entry.above, own), at);
        const page = await pages.get({ type: link.to.type, url: found[0].url });
        appeared.add(page.id);
        const there = positionAt(page, entry, coverage.extendTrail(trailFrom(at), page));
        coverage.note(page, link.to, there.trail.via.slice(-1));
        const joined = page.values && (await hold(link.to.scope, page.values, there));
        row = joinRows(
          row,
          inherit(
            {
              ...rowOnPage(page, entry),
              via: there.trail.via,
              joinedEmptyPage: !!page.values && isEmptyPage(page.views, link.to),
            },
            joined?.row ?? ownRow(link.to.scope, [], there),
          ),
        );
        discoveries[i] = joined?.discoveries.flat() ?? [];
      } else if (link.kind === 'join') row = joinRows(row, missingLinkRow(link));
    }
    return { row, discoveries };
  }

  /** 3, 8: each branch of a scope in turn. A chain's pages are one scope, and share what it has done so far. */
  async function branch(
    scope: ScopePlan,
    values: ScopeValues,
    held: Held,
    at: WalkPosition,
    { entered, items } = nothingSoFar(),
  ) {
    for (const [i, list] of scope.lists.entries()) {
      const targetsOf = (item: ScopeValues) =>
        list.links.flatMap((link, j) => (link.all ? [] : targets(link, item.links[j])));
      if (list.links.some(({ to }) => to.followsEveryNext))
        for (const target of (values.lists[i] ?? []).flatMap(targetsOf)) fans.claim(target);
      await pages.each(values.lists[i] ?? [], targetsOf, (item) => {
        items[i] = (items[i] ?? 0) + 1;
        return walkItem(list, item, withPosition(held.row, { _position: items[i] }), at);
      });
    }
    for (const [i, link] of scope.links.entries()) {
      held.discoveries[i]?.forEach(discover);
      if (link.kind !== 'branch') continue;
      const entry = enterLink(link, held.row, at);
      await pages.each(targets(link, values.links[i]), itself, async (target) => {
        const page = await pages.get(target);
        if (entered.has(`${i} ${page.id}`)) return;
        entered.add(`${i} ${page.id}`);
        await walkChain(page, entry, trailFrom(at), link.once ? appeared : new Set());
      });
    }
  }

  async function walkItem(list: ScopePlan, values: ScopeValues, above: PartialRow, outer: WalkPosition) {
    const at = { ...outer, depth: outer.depth + 1, entry: { ...outer.entry, above, outer: outer.entry } };
    const [before, hubsBefore] = [rows, hubs.length];
    const held = await hold(list, values, at);
    held.row = inherit(above, held.row);
    await branch(list, values, held, at);
    if (rows > before || list.onlyDiscovers || !hasContent(held.row)) return;
    await giveAlone(withMissingLinks(held.row, list, values), at.depth, hubsBefore);
  }

  /** A "for each" step is a branch: the page gives its rows once for each choice. */
  async function walkChoices(
    { id, url, inputs = [] }: LoadedPage,
    choices: string[],
    entry: RouteEntry,
    trail: Trail,
    seen: Set<string>,
  ) {
    if (seen.has(id)) return;
    seen.add(id);
    appeared.add(id);
    const each = choices.map((choice) => ({ type: entry.route.type, url, inputs: [...inputs, choice] }));
    await pages.each(each, itself, async (target) => walkChain(await pages.get(target), entry, trail, seen));
  }

  /** 6: a page and its `next` pages, up to one that is already in `seen`. */
  async function walkChain(first: LoadedPage, entry: RouteEntry, reached: Trail, seen: Set<string>): Promise<void> {
    let trail = coverage.extendTrail(reached, first);
    if (first.choices) return walkChoices(first, first.choices, entry, trail, seen);
    const { route } = entry;
    if (!entry.route.followsEveryNext && repeatsReferrer(first, entry.above.page)) return void rows++;
    let above = inherit(entry.above, rowFromTexts(route.inputs, first.inputs ?? first.values?.inputs, entry.depth));
    // An audit has a row for each address, also where two of them end at one page.
    const idOf = (page: LoadedPage) =>
      route.isAudit && !route.scope.branches && !page.inputs ? `${page.asked} ${route.type}` : page.id;
    above = { ...above, via: trail.via };
    // Items move between the pages of a chain, and between those of a range.
    const marks = trail.via.slice(entry.outer || trail.depth ? -1 : 0);
    const [before, hubsBefore] = [rows, hubs.length];
    const soFar = nothingSoFar();

    let opening: PartialRow | undefined;
    let fallback: PartialRow | undefined;
    const walked: PageSummary[] = [];
    let end: ChainEnd | undefined;
    const fan = route.followsEveryNext ? fans.open(route.type, above.page) : undefined;

    /** Gives whether its own Next can be followed. */
    async function walkPage(page: LoadedPage): Promise<boolean> {
      const { values } = page;
      const at = positionAt(page, entry, trail);
      if (route.hasNext || !above.position?._page) above = withPosition(above, { _page: walked.length + 1 });
      seen.add(idOf(page));
      appeared.add(idOf(page));
      if (fan?.add(page)) return true;
      if (page.outcome !== 'unread' || !fan) coverage.note(page, route, marks);
      if (!values) {
        // 4
        const row = inherit(inherit(above, opening ?? EMPTY_ROW), rowOnPage(page, entry));
        if (isLost(page) || (page === first && row.cells.size > 0))
          await give(inherit(row, ownRow(route.scope, [], at)));
        return false;
      }
      end = fan || page === first ? undefined : page.ends;
      if (end === 'repeats') return false;
      walked.push(summarisePage(page));
      // On a start page, the person has seen whether it has a Next.
      if (entry.outer) unfollowed.noteNext(page);
      for (const view of page.views) {
        const held = await hold(route.scope, view, at);
        const own = opening ? inherit(opening, onLaterPage(held.row)) : held.row;
        opening ??= { ...EMPTY_ROW, cells: own.cells };
        held.row = inherit(inherit(above, rowOnPage(page, entry)), own);
        fallback ??= withMissingLinks(held.row, route.scope, view);
        await branch(route.scope, view, held, at, soFar);
        // 7: with fields alone, one row a page.
        const isRow = route.hasBackLink ? !(entry.navigates && route.scope.onlyDiscovers) : hasContent(held.row);
        if (!route.scope.branches && isRow) await give(held.row);
      }
      // 4: a list that broke off keeps its rows, and ends in one that says why.
      if (isLost(page))
        await give(inherit(inherit(above, opening ?? EMPTY_ROW), rowOnPage({ ...page, values: undefined }, entry)));
      trail = { ...trail, referrer: page.url };
      return !isLost(page);
    }

    let page: LoadedPage | undefined = first;
    let stoppedAt: LoadedPage | undefined;
    while (page) {
      const goesOn: boolean = !seen.has(idOf(page)) && (await walkPage(page));
      // It was sent on to a page already read, and so its own rows were not seen.
      if (!goesOn && page.asked !== page.url) coverage.noteUnread(marks);
      // A pager's other pages are read although one fails. One that is unread lies past the barren ones.
      if (!goesOn && (!fan || /^(failed|refused|skipped)$/.test(page.outcome))) stoppedAt ??= page;
      const url: string | false | null | undefined = fan ? fan.next() : goesOn && !end && page.values?.next;
      page = url ? await pages.get({ type: route.type, url }) : undefined;
    }
    paging.note({ walked, end, stoppedAt, paged: route.hasNext, isStart: !entry.outer });
    // 7: a hub gives no row.
    if (rows > before || route.hasBackLink || !fallback || !hasContent(fallback)) return;
    await giveAlone(fallback, entry.depth, hubsBefore);
  }

  const start: RouteEntry = { route: planOf(recipe).start, above: EMPTY_ROW, depth: 0, pageDepth: 0 };
  const startTarget = ({ url, inputs, isSitemap }: StartAddress) => ({
    url,
    inputs,
    type: isSitemap ? STORED_RESOURCE_TYPES.sitemap : start.route.type,
  });
  if (start.route.followsEveryNext) for (const place of starts()) fans.claim(startTarget(place));
  await pages.each(
    starts(),
    (place) => [startTarget(place)],
    async (place) => {
      const page = await pages.get(startTarget(place));
      if (place.isSitemap) coverage.lacksStarts = true;
      if (place.isSitemap) return isLost(page) ? give(rowOnPage(page, start)) : undefined;
      const above = withPosition(rowFromTexts(recipe.start.carry?.columns ?? [], place.carried, 0), {
        _start: place.url,
      });
      const isOneList = place.range && start.route.scope.lists.length > 0 && !start.route.hasNext;
      const via = isOneList ? [pageHash({ asked: place.range ?? '' })] : [];
      // 5: each line of a file gets its rows, also where two have one address.
      await walkChain(page, { ...start, above }, { depth: 0, via }, place.carried ? new Set() : started);
    },
  );
  // 7, 8: a level at a time, since walking one level discovers the next.
  const queue = discovered.values();
  for (let done = 0; done < discovered.size; ) {
    const level = Array.from({ length: discovered.size - done }, () => queue.next().value as Discovery);
    done += level.length;
    await pages.each(level, itself, async (discovery) => {
      const page = await pages.get(discovery);
      const before = rows;
      const isShown = discovery.entry.route.isAudit && (page.outcome === 'noted' || page.problem?.reason === 'robots');
      if (isShown || page.outcome === 'read' || page.outcome === 'failed')
        await walkChain(page, discovery.entry, discovery.trail, appeared);
      else if (!page.problem?.site) coverage.note(page, discovery.entry.route, [pageHash(page)]);
      if (rows > before) fruitful.add(discovery.entry);
    });
  }
  for (const each of postponed) if (!each.hubs.some((hub) => fruitful.has(hub))) await give(each.row);
  return {
    paging: paging.summary,
    shunned: unfollowed.counts(appeared),
    cutShort: unfollowed.cutShort(appeared),
    ...coverage.summary,
  };
}

/** The pages that a scope has branched to, and how many items each of its lists has had. */
const nothingSoFar = () => ({ entered: new Set<string>(), items: [] as number[] });

const itself = (target: PageRef) => [target];

function targets(link: LinkPlan, found: { url: string }[] = []): PageRef[] {
  return link.kind === 'back' ? [] : found.map(({ url }) => ({ url, type: link.to.type }));
}
