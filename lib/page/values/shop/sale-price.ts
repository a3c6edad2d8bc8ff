import type { QueryRoot } from '../../dom/traversal';
import { childrenOf, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { priceBoxOf, pricesAt } from './prices';

const MAX_TRIED_AMOUNTS = 30;
const OTHER_PAGE = 'a[href]:not([href^="#"], [href^="javascript" i])';
/** A card of another product has at most this much text. */
const MAX_CARD_LENGTH = 300;

/**
 * Returns the old and the new price that stand together in an item, or by a page's heading. A sale may replace the
 * element that a price's selector names.
 */
export function findSaleIn(root: QueryRoot): Element | undefined {
  const heading = root instanceof Document ? (root.querySelector('main h1') ?? root.querySelector('h1')) : root;
  if (!heading) return;
  const scope = root instanceof Document ? (heading.closest('main') ?? root.body) : root;
  const isOtherProduct = (part: Element) =>
    root instanceof Document &&
    selfAndAncestors(part).some(
      (each) =>
        !each.contains(heading) &&
        (each.matches(`${OTHER_PAGE}, aside, nav, footer`) ||
          (!!each.querySelector(OTHER_PAGE) &&
            (!!each.querySelector(`${OTHER_PAGE} img, h2, h3, h4`) ||
              (each.matches('li, article') && (each.textContent ?? '').length < MAX_CARD_LENGTH)))),
    );
  const isMoney = (part: Element) => part.childElementCount < 4 && kindOf(part.textContent ?? '') === 'money';
  const amounts = [...scope.querySelectorAll(':not(script, style)')].filter(
    (part) => isMoney(part) && !childrenOf(part).some(isMoney),
  );
  return amounts.slice(0, MAX_TRIED_AMOUNTS).find((part) => {
    if (isOtherProduct(part) || !scope.contains(priceBoxOf(part))) return false;
    const { current, old } = pricesAt(part);
    return current && old;
  });
}
