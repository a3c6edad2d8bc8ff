import type { Link, List, PageType, Step } from '../../core/recipe/schema';
import { actionStepsOf, buttonsOf, clickOptionsOf, discardsFirst, elementLimitOf, nextOfPager } from './actions';
import { columnNamesOf, linkFields, linkReadOf, tableFields, valueFields } from './columns';
import { asOneSelector, joinSelector, SCOPE_ITSELF, scopedTo, splitSelector, withFirstPseudo } from './jquery';
import type { PageTypeBuilder } from './page-type-builder';
import { addFields, addList, addSteps, outerSelectorOf, type Placement, pushLink } from './placement';
import { clicksOrScrolls, isContainer, isLinkSelector } from './selector-tree';
import { asText, type SitemapSelector, safeColumnName } from './selectors';

/** An Element that is its own parent is written out this deep. */
const MAX_REPEATS = 5;

/** Writes the selectors of one page into a page type. */
export class PageFiller {
  /** The selectors that need the page's single `next`. They are added last, when it is known whether that is free. */
  private readonly pagers: { pager: SitemapSelector; place: Placement }[] = [];

  constructor(
    private readonly pages: PageTypeBuilder,
    private readonly name: string,
    private readonly page: PageType,
    private readonly selectors: SitemapSelector[],
  ) {}

  fill(): void {
    this.addAll(this.selectors, { scope: this.page, above: [] });
    for (const { pager, place: placement } of this.pagers) this.addPager(pager, placement);
  }

  /** Adds a link by which another page type reads the same address. */
  readAgain(selectors: SitemapSelector[], name: string, steps?: Step[]): void {
    const to = this.pages.typeFor(selectors, name, steps?.length ? { steps } : {});
    this.page.links = [...(this.page.links ?? []), { selector: ':scope', read: 'visit:address', to }];
  }

  private addAll(selectors: SitemapSelector[], placement: Placement): void {
    const { tree } = this.pages;
    // A selector that also lies under a pager is read there, from the first page on.
    const paged = selectors.filter((each) => this.isPager(each, placement)).flatMap(({ id }) => tree.childrenOf(id));
    const own = selectors.filter(
      (each) =>
        !paged.includes(each) ||
        (isContainer(each) && this.isPager(each, placement) && tree.descendantsOf(each.id).has(each)),
    );
    for (const each of own) {
      this.pages.countPart();
      if (this.isPager(each, placement)) this.defer(each, placement);
      else if (isContainer(each))
        this.addContainer(
          each,
          placement,
          own.some((other) => other !== each && tree.branches(other)),
        );
      else if (each.kind === 'Table') this.addTable(each, placement);
      else if (isLinkSelector(each)) this.addLink(each, placement);
      else if (each.kind !== 'Group' && each.multiple)
        addList(placement, each.parts, { fields: valueFields(each, this.pages.note) });
      else addFields(placement.scope, valueFields(each, this.pages.note, scopedTo(placement.within, each.parts)));
    }
  }

  private isPager(selector: SitemapSelector, { scope }: Placement): boolean {
    return (
      selector.kind === 'Pagination' ||
      (clicksOrScrolls(selector) && scope === this.page && this.pages.tree.branches(selector))
    );
  }

  private defer(pager: SitemapSelector, placement: Placement): void {
    if (!this.pagers.some((each) => each.pager === pager)) this.pagers.push({ pager, place: placement });
  }

  private addPager(pager: SitemapSelector, placement: Placement): void {
    const { page, pages } = this;
    const { tree, note } = pages;
    const top: Placement = { scope: page, above: placement.above };
    const isPagination = pager.kind === 'Pagination';
    const outer = outerSelectorOf(placement);
    const inner = [...tree.descendantsOf(pager.id, isContainer)].filter(
      (each) => this.isPager(each, top) && each !== pager,
    );
    const isInTab = page.next?.by === 'click' || page.next?.by === 'scroll' || page.steps?.some(({ each }) => each);
    const isShared =
      !!page.next ||
      !!page.lists?.length ||
      this.pagers.some((each) => each.pager !== pager && !each.place.above.length && !placement.above.length);
    if (isShared && !(isInTab && placement.above.some((each) => this.isPager(each, top)))) {
      this.readAgain(
        [{ ...pager, parts: scopedTo(outer, pager.parts), raw: withButtonsIn(outer, pager) }],
        pager.id,
        page.steps,
      );
      return;
    }
    const next = nextOfPager(pager, note, outer);
    if (page.next) {
      note(
        pager.id,
        `is ${isPagination ? 'left out' : 'done on the first page only'}, because the pages around it load by clicking or scrolling.`,
      );
      if (!isPagination) addSteps(page, actionStepsOf(pager, note, outer));
    } else if (inner.length && next?.once) {
      note(pager.id, 'adds a column that names the button, because each one leads to pages of its own.');
      addSteps(page, [{ do: 'click', selector: next.selector, optional: true, each: safeColumnName(pager.id) }]);
    } else if (inner.length && !isPagination) addSteps(page, actionStepsOf(pager, note, outer));
    else {
      page.next = next;
      for (const field of page.fields ?? []) field.firstPage = true;
    }
    const { steps } = page;
    if (page.next?.by === 'auto' && inner.length) {
      note(pager.id, 'follows only addresses, because each of its pages is scrolled or clicked through.');
      page.next = { ...page.next, by: undefined, read: 'link:any' };
    }
    if (isPagination) this.addAll(tree.childrenOf(pager.id), { ...top, above: [...placement.above, pager] });
    else this.addElement(pager, placement, false, !page.next);
    if (isPagination && page.next && page.steps !== steps) page.next.anew = true;
  }

  private addContainer(container: SitemapSelector, placement: Placement, hasRival: boolean): void {
    if (clicksOrScrolls(container)) this.addAction(container, placement);
    this.addElement(container, placement, hasRival, true);
  }

  private addAction(action: SitemapSelector, placement: Placement): void {
    const { tree, note } = this.pages;
    const outer = outerSelectorOf(placement);
    const buttons = action.kind === 'ElementClick' ? buttonsOf(action, note) : [];
    const isOnce = buttons.length > 0 && !!clickOptionsOf(action, note).once;
    const list = this.page.lists?.find((each) => each === placement.scope);
    if (isOnce && list && !list.reveal && !tree.branches(action))
      list.reveal = joinSelector(scopedTo(placement.within, buttons));
    else if (placement.scope !== this.page) {
      if (isOnce && tree.branches(action))
        note(
          action.id,
          'is read after all its clicks in an item, so what one click shows and the next hides is missed.',
        );
      addSteps(
        this.page,
        actionStepsOf(action, note, outer).map((step) => (step.all ? { ...step, sameBy: 'place' } : step)),
      );
    } else if (!buttons.length || tree.isAction(action)) addSteps(this.page, actionStepsOf(action, note, outer));
    else {
      // Only the first match is read, so the click is skipped if the page has a match already.
      const unless = discardsFirst(action) ? undefined : joinSelector(scopedTo(outer, action.parts));
      addSteps(this.page, [{ do: 'click', selector: joinSelector(scopedTo(outer, buttons)), optional: true, unless }]);
    }
  }

  private addElement(element: SitemapSelector, placement: Placement, hasRival: boolean, isLimited: boolean): void {
    const { tree, note } = this.pages;
    const children = tree.childrenOf(element.id);
    const repeats = placement.above.filter((each) => each.id === element.id).length;
    if (repeats === MAX_REPEATS) note(element.id, `lies in itself, and is read ${MAX_REPEATS} levels deep.`);
    if (!children.length || repeats >= (element.multiple ? MAX_REPEATS : 1)) return;
    const above = [...placement.above, element];
    const isApart = hasRival && tree.branches(element) && !children.every((each) => tree.branches(each));
    // Selectors under the page's body can use the page's `next`, unless each state of the body is a row.
    const isPage = /^(body|html)$/.test(joinSelector(element.parts)) && children.some((each) => tree.branches(each));
    if ((!element.multiple || isPage) && !isApart) {
      this.addAll(children, {
        ...placement,
        within: withFirstPseudo(scopedTo(placement.within, element.parts)),
        above,
      });
      return;
    }
    const limit = isLimited && elementLimitOf(element);
    const parts = !element.multiple
      ? [withFirstPseudo(element.parts)]
      : limit
        ? [`${asOneSelector(element.parts)}:lt(${limit})`]
        : element.parts;
    const scope = addList(placement, parts, {});
    this.addAll(children, { scope, items: asOneSelector(scopedTo(outerSelectorOf(placement), parts)), above });
  }

  private addTable(table: SitemapSelector, placement: Placement): void {
    const rows = splitSelector(asText(table.raw.tableDataRowSelector) || 'tbody tr');
    if (table.multiple)
      addList(placement, table.parts, { lists: [{ selector: joinSelector(rows), fields: tableFields(table) }] });
    else
      addFields(
        placement.scope,
        tableFields(table, withFirstPseudo(scopedTo(withFirstPseudo(scopedTo(placement.within, table.parts)), rows))),
      );
  }

  private addLink(link: SitemapSelector, placement: Placement): void {
    const { pages, page } = this;
    const { tree, note } = pages;
    if (link.kind === 'SitemapXmlLink') return;
    const children = tree.childrenOf(link.id);
    const wanted = linkReadOf(link, note);
    const canClick = placement.scope === page || (!link.multiple && !!page.lists?.includes(placement.scope as List));
    if (wanted === 'click' && !canClick)
      note(
        link.id,
        'is not clicked, because it lies too deep in a list. Gleaner takes the address that it holds, if any.',
      );
    const read = wanted === 'click' && !canClick ? 'link:any' : wanted;
    if (tree.isLoop(link)) return void this.addLoop(link, placement, read);
    const isItem = link.multiple || (read === 'click' && placement.scope === page);
    const scope = isItem
      ? addList(placement, link.multiple ? link.parts : [withFirstPseudo(link.parts)], {})
      : placement.scope;
    const at = isItem ? SCOPE_ITSELF : scopedTo(placement.within, link.parts);
    addFields(scope, linkFields(link, at, read === 'click' ? undefined : read));
    const extras =
      read === 'click' ? { fields: [{ name: columnNamesOf(link).at(-1) as string, read: 'visit:address' }] } : {};
    if (children.length || read === 'click') pushLink(scope, at, pages.typeFor(children, link.id, extras), read);
  }

  /** Adds a link that only leads to more pages, and so gives no rows or columns of its own. */
  private addLoop(link: SitemapSelector, placement: Placement, read: NonNullable<Link['read']> | 'click'): void {
    const { pages, page, selectors } = this;
    const children = pages.tree.childrenOf(link.id);
    const hasRows = selectors.some((each) => pages.tree.branches(each));
    // As a page type of its own, a later page would take the place of this one's only row.
    const isSame = !hasRows && children.every((each) => selectors.includes(each));
    const to = isSame ? this.name : pages.typeFor(children, link.id);
    const at = scopedTo(placement.within, link.parts);
    const isNext = to === this.name && placement.scope === page && (hasRows || read === 'click');
    if (!isNext || read === 'visit:address' || (page.next && (page.next.by ?? page.next.read ?? 'link') !== read)) {
      pushLink(placement.scope, at, to, read === 'click' ? 'link:any' : read, {
        once: to !== this.name || undefined,
        all: link.multiple || undefined,
      });
      return;
    }
    const selector = joinSelector([...(page.next?.selector ? [page.next.selector] : []), ...at]);
    const how = read === 'click' ? { by: read } : read === 'link' ? {} : { read };
    page.next = { selector, ...how, ...((link.multiple || !!page.next) && { all: true }) };
  }
}

const withButtonsIn = (outer: string | undefined, { raw }: SitemapSelector) => ({
  ...raw,
  clickElementSelector: scopedTo(outer, splitSelector(asText(raw.clickElementSelector))).join(),
});
