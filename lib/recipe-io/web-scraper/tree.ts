import type { Selector } from './selectors';

export const isLink = ({ kind }: Selector) => kind === 'Link' || kind === 'PopupLink' || kind === 'SitemapXmlLink';
export const isHolder = ({ kind = 'Text' }: Selector) => /^(Element|ElementScroll|ElementClick|Pagination)$/.test(kind);
export const acts = ({ kind }: Selector) => kind === 'ElementClick' || kind === 'ElementScroll';

/** How a sitemap's selectors hang together. */
export class Tree {
  private readonly below = new Map<string, Selector[]>();

  constructor(readonly all: Selector[]) {
    for (const each of all)
      for (const parent of new Set(each.parents))
        if (!this.below.get(parent)?.push(each)) this.below.set(parent, [each]);
  }

  /** Those of known types. An element's click on itself and a pagination's place under itself say nothing more. */
  childrenOf(id: string): Selector[] {
    return (this.below.get(id) ?? []).filter(
      (each) => each.kind && !(each.id === id && (acts(each) || each.kind === 'Pagination')),
    );
  }

  /** All that lies below an id. With `goesOn`, only through the selectors that pass it. */
  under(id: string, goesOn = (each: Selector) => isLink(each) || isHolder(each)): Set<Selector> {
    const reached = new Set(this.childrenOf(id));
    for (const each of reached) if (goesOn(each)) for (const child of this.childrenOf(each.id)) reached.add(child);
    return reached;
  }

  /** The selectors, with all that they read on the same page. */
  onPage(selectors: Selector[]): Selector[] {
    return selectors.flatMap((each) => [each, ...(isHolder(each) ? this.under(each.id, isHolder) : [])]);
  }

  /** A link that is reached again from its own target only pages or navigates. */
  isLoop(link: Selector): boolean {
    return isLink(link) && this.under(link.id).has(link);
  }

  /** It only changes the page for others. */
  isAction(selector: Selector): boolean {
    return acts(selector) && !this.childrenOf(selector.id).length;
  }

  /** It gives rows of its own. */
  branches(selector: Selector): boolean {
    const repeats = (each: Selector) =>
      each.kind === 'Pagination' ||
      (each.multiple &&
        each.kind !== 'Group' &&
        !this.isLoop(each) &&
        !(isHolder(each) && !this.childrenOf(each.id).length));
    return this.onPage([selector]).some(repeats);
  }
}
