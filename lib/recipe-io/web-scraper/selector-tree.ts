import { isOneOf } from '../../core/base/collections';
import type { SitemapSelector } from './selectors';

export const isLinkSelector = ({ kind }: SitemapSelector) =>
  kind === 'Link' || kind === 'PopupLink' || kind === 'SitemapXmlLink';
export const isContainer = ({ kind }: SitemapSelector) =>
  isOneOf(kind, 'Element', 'ElementScroll', 'ElementClick', 'Pagination');
export const clicksOrScrolls = ({ kind }: SitemapSelector) => kind === 'ElementClick' || kind === 'ElementScroll';

/** The parent-child graph of a sitemap's selectors. */
export class SelectorTree {
  private readonly below = new Map<string, SitemapSelector[]>();

  constructor(readonly all: SitemapSelector[]) {
    for (const each of all)
      for (const parent of new Set(each.parents))
        if (!this.below.get(parent)?.push(each)) this.below.set(parent, [each]);
  }

  /**
   * Returns the children of known types. A click, scroll or pagination that is its own child is left out as redundant.
   */
  childrenOf(id: string): SitemapSelector[] {
    return (this.below.get(id) ?? []).filter(
      (each) => each.kind && !(each.id === id && (clicksOrScrolls(each) || each.kind === 'Pagination')),
    );
  }

  /** Returns all selectors below an id, descending only through those that pass `descends`. */
  descendantsOf(
    id: string,
    descends = (each: SitemapSelector) => isLinkSelector(each) || isContainer(each),
  ): Set<SitemapSelector> {
    const reached = new Set(this.childrenOf(id));
    for (const each of reached) if (descends(each)) for (const child of this.childrenOf(each.id)) reached.add(child);
    return reached;
  }

  /** Returns the selectors, with all their descendants that read the same page. */
  onPage(selectors: SitemapSelector[]): SitemapSelector[] {
    return selectors.flatMap((each) => [each, ...(isContainer(each) ? this.descendantsOf(each.id, isContainer) : [])]);
  }

  /** True for a link that is reached again from its own target, and so only pages or navigates. */
  isLoop(link: SitemapSelector): boolean {
    return isLinkSelector(link) && this.descendantsOf(link.id).has(link);
  }

  /** True if the selector only changes the page for others. */
  isAction(selector: SitemapSelector): boolean {
    return clicksOrScrolls(selector) && !this.childrenOf(selector.id).length;
  }

  /** True if the selector gives rows of its own. */
  branches(selector: SitemapSelector): boolean {
    const repeats = (each: SitemapSelector) =>
      each.kind === 'Pagination' ||
      (each.multiple &&
        each.kind !== 'Group' &&
        !this.isLoop(each) &&
        !(isContainer(each) && !this.childrenOf(each.id).length));
    return this.onPage([selector]).some(repeats);
  }
}
