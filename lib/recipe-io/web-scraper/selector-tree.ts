import { isOneOf } from '../../core/base/collections';
import type { SitemapSelector } from './selectors';

export const isLinkSelector = ({ kind }: SitemapSelector) =>
  kind === 'Link' || kind === 'PopupLink' || kind === 'SitemapXmlLink';
export const isContainer = ({ kind }: SitemapSelector) =>
  isOneOf(kind, 'Element', 'ElementScroll', 'ElementClick', 'Pagination');
export const clicksOrScrolls = ({ kind }: SitemapSelector) => kind === 'ElementClick' || kind === 'ElementScroll';

/** How a sitemap's selectors hang together. */
export class SelectorTree {
  private readonly below = new Map<string, SitemapSelector[]>();

  constructor(readonly all: SitemapSelector[]) {
    for (const each of all)
      for (const parent of new Set(each.parents))
        if (!this.below.get(parent)?.push(each)) this.below.set(parent, [each]);
  }

  /** Those of known types. An element's click on itself and a pagination's place under itself say nothing more. */
  childrenOf(id: string): SitemapSelector[] {
    return (this.below.get(id) ?? []).filter(
      (each) => each.kind && !(each.id === id && (clicksOrScrolls(each) || each.kind === 'Pagination')),
    );
  }

  /** All that lies below an id. With `goesOn`, only through the selectors that pass it. */
  descendantsOf(
    id: string,
    goesOn = (each: SitemapSelector) => isLinkSelector(each) || isContainer(each),
  ): Set<SitemapSelector> {
    const reached = new Set(this.childrenOf(id));
    for (const each of reached) if (goesOn(each)) for (const child of this.childrenOf(each.id)) reached.add(child);
    return reached;
  }

  /** The selectors, with all that they read on the same page. */
  onPage(selectors: SitemapSelector[]): SitemapSelector[] {
    return selectors.flatMap((each) => [each, ...(isContainer(each) ? this.descendantsOf(each.id, isContainer) : [])]);
  }

  /** A link that is reached again from its own target only pages or navigates. */
  isLoop(link: SitemapSelector): boolean {
    return isLinkSelector(link) && this.descendantsOf(link.id).has(link);
  }

  /** It only changes the page for others. */
  isAction(selector: SitemapSelector): boolean {
    return clicksOrScrolls(selector) && !this.childrenOf(selector.id).length;
  }

  /** It gives rows of its own. */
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
