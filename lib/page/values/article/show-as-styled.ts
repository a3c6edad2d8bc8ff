import { isFolded, servesFold } from '../../dom/folds';
import { isClipped, isHidden } from '../../dom/hidden';
import { proseLength } from '../../dom/prose';
import { childrenOf } from '../../dom/traversal';

/** A part with this share of the prose is the article, which the page hides only until its script has run. */
const ARTICLE_SHARE = 0.4;

/** Opens the folds in an element's copy, and removes from it what the original's styles hide. */
export function showAsStyled(original: Element, copy: Element): void {
  const maxHiddenProse = ARTICLE_SHARE * proseLength(original);
  const visit = (parent: Element, parentCopy: Element) => {
    const copies = childrenOf(parentCopy);
    for (const [i, child] of childrenOf(parent).entries()) {
      const childCopy = copies[i] as Element;
      if (child.matches('nav, footer, svg, pre') || !child.hasChildNodes()) continue;
      if (isFolded(child)) for (const name of ['hidden', 'style', 'aria-hidden']) childCopy.removeAttribute(name);
      else if ((isHidden(child) || isClipped(child) || servesFold(child)) && proseLength(child) <= maxHiddenProse) {
        childCopy.remove();
        continue;
      }
      visit(child, childCopy);
    }
  };
  visit(original, copy);
}
