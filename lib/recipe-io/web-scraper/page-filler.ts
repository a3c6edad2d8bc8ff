import type { Link, List, PageType, Step } from '../../core/recipe/schema';
import { buttonsOf, clickingOf, discardsFirst, limitOf, nextOf, stepOf } from './actions';
import { linkFields, linkRead, namesOf, tableFields, valueFields } from './columns';
import { asOne, firstOf, inside, partsOf, SELF, written } from './jquery';
import type { Pages } from './pages';
import { addFields, addList, addSteps, outerOf, type Place, pushLink } from './place';
import { columnName, type Selector, textIn } from './selectors';
import { acts, isHolder, isLink } from './tree';

/** An Element that is its own parent is written out this deep. */
const MOST_REPEATS = 5;

/** Writes the selectors of one page into a page type. */
export class PageFiller {
  /** Those that want the page's one `next`. They come last, when it is known whether it is free. */
  private readonly pagers: { pager: Selector; place: Place }[] = [];

  constructor(
    private readonly pages: Pages,
    private readonly name: string,
    private readonly page: PageType,
    private readonly selectors: Selector[],
  ) {}

  fill(): void {
    this.addAll(this.selectors, { scope: this.page, above: [] });
    for (const { pager, place } of this.pagers) this.addPager(pager, place);
  }

  /** Has another page type read the same address. */
  readAgain(selectors: Selector[], name: string, steps?: Step[]): void {
    const to = this.pages.typeFor(selectors, name, steps?.length ? { steps } : {});
    this.page.links = [...(this.page.links ?? []), { selector: ':scope', read: 'visit:address', to }];
  }

  private addAll(selectors: Selector[], place: Place): void {
    const { tree } = this.pages;
    // What also lies under a pager is read there, from the first page on.
    const paged = selectors.filter((each) => this.isPager(each, place)).flatMap(({ id }) => tree.childrenOf(id));
    const own = selectors.filter(
      (each) => !paged.includes(each) || (isHolder(each) && this.isPager(each, place) && tree.under(each.id).has(each)),
    );
    for (const each of own) {
      this.pages.spend();
      if (this.isPager(each, place)) this.defer(each, place);
      else if (isHolder(each))
        this.addHolder(
          each,
          place,
          own.some((other) => other !== each && tree.branches(other)),
        );
      else if (each.kind === 'Table') this.addTable(each, place);
      else if (isLink(each)) this.addLink(each, place);
      else if (each.kind !== 'Group' && each.multiple)
        addList(place, each.parts, { fields: valueFields(each, this.pages.note) });
      else addFields(place.scope, valueFields(each, this.pages.note, inside(place.within, each.parts)));
    }
  }

  private isPager(selector: Selector, { scope }: Place): boolean {
    return (
      selector.kind === 'Pagination' || (acts(selector) && scope === this.page && this.pages.tree.branches(selector))
    );
  }

  private defer(pager: Selector, place: Place): void {
    if (!this.pagers.some((each) => each.pager === pager)) this.pagers.push({ pager, place });
  }

  private addPager(pager: Selector, place: Place): void {
    const { page, pages } = this;
    const { tree, note } = pages;
    const top: Place = { scope: page, above: place.above };
    const isPagination = pager.kind === 'Pagination';
    const outer = outerOf(place);
    const inner = [...tree.under(pager.id, isHolder)].filter((each) => this.isPager(each, top) && each !== pager);
    const isInTab = page.next?.by === 'click' || page.next?.by === 'scroll' || page.steps?.some(({ each }) => each);
    const isShared =
      !!page.next ||
      !!page.lists?.length ||
      this.pagers.some((each) => each.pager !== pager && !each.place.above.length && !place.above.length);
    if (isShared && !(isInTab && place.above.some((each) => this.isPager(each, top)))) {
      this.readAgain(
        [{ ...pager, parts: inside(outer, pager.parts), raw: withButtonsIn(outer, pager) }],
        pager.id,
        page.steps,
      );
      return;
    }
    const next = nextOf(pager, note, outer);
    if (page.next) {
      note(
        pager.id,
        `is ${isPagination ? 'left out' : 'done on the first page only'}, because the pages around it load by clicking or scrolling.`,
      );
      if (!isPagination) addSteps(page, stepOf(pager, note, outer));
    } else if (inner.length && next?.once) {
      note(pager.id, 'adds a column that names the button, because each one leads to pages of its own.');
      addSteps(page, [{ do: 'click', selector: next.selector, optional: true, each: columnName(pager.id) }]);
    } else if (inner.length && !isPagination) addSteps(page, stepOf(pager, note, outer));
    else {
      page.next = next;
      for (const field of page.fields ?? []) field.firstPage = true;
    }
    const { steps } = page;
    if (page.next?.by === 'auto' && inner.length) {
      note(pager.id, 'follows only addresses, because each of its pages is scrolled or clicked through.');
      page.next = { ...page.next, by: undefined, read: 'link:any' };
    }
    if (isPagination) this.addAll(tree.childrenOf(pager.id), { ...top, above: [...place.above, pager] });
    else this.addElement(pager, place, false, !page.next);
    if (isPagination && page.next && page.steps !== steps) page.next.anew = true;
  }

  private addHolder(holder: Selector, place: Place, hasRival: boolean): void {
    if (acts(holder)) this.addAction(holder, place);
    this.addElement(holder, place, hasRival, true);
  }

  private addAction(action: Selector, place: Place): void {
    const { tree, note } = this.pages;
    const outer = outerOf(place);
    const buttons = action.kind === 'ElementClick' ? buttonsOf(action, note) : [];
    const isOnce = buttons.length > 0 && !!clickingOf(action, note).once;
    const list = this.page.lists?.find((each) => each === place.scope);
    if (isOnce && list && !list.reveal && !tree.branches(action)) list.reveal = written(inside(place.within, buttons));
    else if (place.scope !== this.page) {
      if (isOnce && tree.branches(action))
        note(
          action.id,
          'is read after all its clicks in an item, so what one click shows and the next hides is missed.',
        );
      addSteps(
        this.page,
        stepOf(action, note, outer).map((step) => (step.all ? { ...step, sameBy: 'place' } : step)),
      );
    } else if (!buttons.length || tree.isAction(action)) addSteps(this.page, stepOf(action, note, outer));
    else {
      // Only its first match is read, which is one from before any click if there is one.
      const unless = discardsFirst(action) ? undefined : written(inside(outer, action.parts));
      addSteps(this.page, [{ do: 'click', selector: written(inside(outer, buttons)), optional: true, unless }]);
    }
  }

  private addElement(element: Selector, place: Place, hasRival: boolean, isLimited: boolean): void {
    const { tree, note } = this.pages;
    const children = tree.childrenOf(element.id);
    const repeats = place.above.filter((each) => each.id === element.id).length;
    if (repeats === MOST_REPEATS) note(element.id, `lies in itself, and is read ${MOST_REPEATS} levels deep.`);
    if (!children.length || repeats >= (element.multiple ? MOST_REPEATS : 1)) return;
    const above = [...place.above, element];
    const isApart = hasRival && tree.branches(element) && !children.every((each) => tree.branches(each));
    // What lies in the page's one body can use its `next`, unless each state of the body is a row.
    const isPage = /^(body|html)$/.test(written(element.parts)) && children.some((each) => tree.branches(each));
    if ((!element.multiple || isPage) && !isApart) {
      this.addAll(children, { ...place, within: firstOf(inside(place.within, element.parts)), above });
      return;
    }
    const limit = isLimited && limitOf(element);
    const parts = !element.multiple
      ? [firstOf(element.parts)]
      : limit
        ? [`${asOne(element.parts)}:lt(${limit})`]
        : element.parts;
    const scope = addList(place, parts, {});
    this.addAll(children, { scope, items: asOne(inside(outerOf(place), parts)), above });
  }

  private addTable(table: Selector, place: Place): void {
    const rows = partsOf(textIn(table.raw.tableDataRowSelector) || 'tbody tr');
    if (table.multiple)
      addList(place, table.parts, { lists: [{ selector: written(rows), fields: tableFields(table) }] });
    else addFields(place.scope, tableFields(table, firstOf(inside(firstOf(inside(place.within, table.parts)), rows))));
  }

  private addLink(link: Selector, place: Place): void {
    const { pages, page } = this;
    const { tree, note } = pages;
    if (link.kind === 'SitemapXmlLink') return;
    const children = tree.childrenOf(link.id);
    const wanted = linkRead(link, note);
    const canClick = place.scope === page || (!link.multiple && !!page.lists?.includes(place.scope as List));
    if (wanted === 'click' && !canClick)
      note(
        link.id,
        'is not clicked, because it lies too deep in a list. Gleaner takes the address that it holds, if any.',
      );
    const read = wanted === 'click' && !canClick ? 'link:any' : wanted;
    if (tree.isLoop(link)) return void this.addLoop(link, place, read);
    const isItem = link.multiple || (read === 'click' && place.scope === page);
    const scope = isItem ? addList(place, link.multiple ? link.parts : [firstOf(link.parts)], {}) : place.scope;
    const at = isItem ? SELF : inside(place.within, link.parts);
    addFields(scope, linkFields(link, at, read === 'click' ? undefined : read));
    const extras =
      read === 'click' ? { fields: [{ name: namesOf(link).at(-1) as string, read: 'visit:address' }] } : {};
    if (children.length || read === 'click') pushLink(scope, at, pages.typeFor(children, link.id, extras), read);
  }

  /** It gives no rows or columns of its own. */
  private addLoop(link: Selector, place: Place, read: NonNullable<Link['read']> | 'click'): void {
    const { pages, page, selectors } = this;
    const children = pages.tree.childrenOf(link.id);
    const hasRows = selectors.some((each) => pages.tree.branches(each));
    // As a page type of its own, a later page would take the place of this one's only row.
    const isSame = !hasRows && children.every((each) => selectors.includes(each));
    const to = isSame ? this.name : pages.typeFor(children, link.id);
    const at = inside(place.within, link.parts);
    const isNext = to === this.name && place.scope === page && (hasRows || read === 'click');
    if (!isNext || read === 'visit:address' || (page.next && (page.next.by ?? page.next.read ?? 'link') !== read)) {
      pushLink(place.scope, at, to, read === 'click' ? 'link:any' : read, {
        once: to !== this.name || undefined,
        all: link.multiple || undefined,
      });
      return;
    }
    const selector = written([...(page.next?.selector ? [page.next.selector] : []), ...at]);
    const how = read === 'click' ? { by: read } : read === 'link' ? {} : { read };
    page.next = { selector, ...how, ...((link.multiple || !!page.next) && { all: true }) };
  }
}

const withButtonsIn = (outer: string | undefined, { raw }: Selector) => ({
  ...raw,
  clickElementSelector: inside(outer, partsOf(textIn(raw.clickElementSelector))).join(),
});
