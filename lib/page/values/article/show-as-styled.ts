import { isFolded, servesFold } from '../../dom/folds';
import { holdsNoText, isClipped, isHidden, isHiddenByMarkup } from '../../dom/hidden';
import { proseLength } from '../../dom/prose';
import { childrenOf } from '../../dom/traversal';

/** A part with this share of the prose is the article, which the page hides only until its script has run. */
const ARTICLE_SHARE = 0.4;
/** A page that shows no more prose than this is only a frame, and a longer text that its markup hides is its article. */
const MAX_FRAME_PROSE = 600;

const proseOfChildren = (element: Element) => childrenOf(element).reduce((sum, child) => sum + proseLength(child), 0);

/** Opens the folds in an element's copy, and removes from it what the original's styles hide. */
export function showAsStyled(original: Element, copy: Element): void {
  const maxHiddenProse = ARTICLE_SHARE * proseLength(original);
  // A page that is streamed arrives in a hidden block, which its script moves into place.
  const isFrame = proseLength(original) <= MAX_FRAME_PROSE;
  const holdsArticle = (element: Element) =>
    (element.ariaHidden === 'true' && proseLength(element) > maxHiddenProse) ||
    (isFrame && isHiddenByMarkup(element) && !holdsNoText(element) && proseOfChildren(element) > 3 * MAX_FRAME_PROSE);
  const visit = (parent: Element, parentCopy: Element) => {
    const copies = childrenOf(parentCopy);
    for (const [i, child] of childrenOf(parent).entries()) {
      const childCopy = copies[i] as Element;
      if (child.matches('nav, footer, svg, pre') || !child.hasChildNodes()) continue;
      if (isFolded(child) || holdsArticle(child))
        for (const name of ['hidden', 'style', 'aria-hidden']) childCopy.removeAttribute(name);
      else if ((isHidden(child) || isClipped(child) || servesFold(child)) && proseLength(child) <= maxHiddenProse) {
        childCopy.remove();
        continue;
      }
      visit(child, childCopy);
    }
  };
  visit(original, copy);
}
