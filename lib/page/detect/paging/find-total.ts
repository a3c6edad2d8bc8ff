import { maxBy } from '../../../core/base/collections';
import { parseStatedTotal } from '../../../core/clean/stated-total';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { WEIGHT } from '../signals/weights';
import { zoneWeight } from '../signals/zones';

const NUMBER = String.raw`\d+(?:[.,'’ ]\d{3})*`;
const ITEM_WORDS =
  'results?|items?|products?|hits|matches|entries|records|listings|jobs|properties|homes|topics|threads|questions|articles|styles|books|' +
  'treffer|ergebnisse|artikel|produkte|angebote|objekte|immobilien|résultats|produits|annonces|resultados|productos|produtos|risultati|prodotti|resultaten|producten|artikelen|' +
  'wyników|результат\\p{L}*|товар\\p{L}*';
const OF = 'of|von|sur|de|di|van|av|z|из|out of';

/** Matches "1–24 of 1,400" and "24 of 1,400 results", but never "Page 1 of 20". */
const PART_OF_WHOLE = new RegExp(
  String.raw`\d\s?(?:[-–—]|to|bis|à|a)\s?${NUMBER} (?:\p{L}+ )?(?:${OF}) ${NUMBER}|\d (?:${OF}) ${NUMBER} (?:total )?(?:${ITEM_WORDS})|(?:showing|viewing|viewed) ${NUMBER} (?:${OF}) ${NUMBER}`,
  'iu',
);
const WHOLE = new RegExp(
  String.raw`^\W*(?:(?:showing|found|we found|all|total|total of|il y a|there are|insgesamt):? )*${NUMBER} (?:(?:matching|total|search) )?(?:${ITEM_WORDS})(?!\p{L})(?: (?:found|gefunden|trouvés|encontrados|available|in total|(?:for|für|pour|para|in) .*))?\W*$|^\W*(?:${ITEM_WORDS}|total):? \(?${NUMBER}\)?$|[共全]\s?${NUMBER}\s?[件条條个]|^${NUMBER}\s?件(?:中|$)`,
  'iu',
);
/** An approximate total would raise a false alarm in the run's report. */
const APPROXIMATE = /\b(about|over|more than|approx\w*|etwa|ungefähr|über|environ|plus de|más de)\b|\d\+|以上|約/i;
const OTHER_COUNTS = /^\W*(pages?|seiten?|p[aá]ginas?|strona|страница)\b|\b(buy|save|choose|pick|cart|basket|left)\b/i;
const MAX_TEXT_LENGTH = 100;

/** Returns the element that states the length of the whole list. `pages` is the pager's highest number. */
export function findTotalElement(items: Element[], hasMore: boolean, pages?: number): Element | undefined {
  const document = (items[0] as Element).ownerDocument;
  const members = new Set<Node>(items);
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    members.has(node) || /^(SCRIPT|STYLE|SELECT|A|LABEL|BUTTON)$/.test(node.nodeName)
      ? NodeFilter.FILTER_REJECT
      : node instanceof Text
        ? NodeFilter.FILTER_ACCEPT
        : NodeFilter.FILTER_SKIP,
  );
  const found = new Map<Element, number>();
  while (texts.nextNode()) {
    if (!/\d/.test(texts.currentNode.nodeValue ?? '')) continue;
    const around = selfAndAncestors(texts.currentNode.parentElement as Element)
      .slice(0, 3)
      .filter(isSmall);
    const element = around.find((each) => statesTotal(textOf(each)));
    const total = element && parseStatedTotal(textOf(element));
    if (
      !element ||
      !total ||
      element.closest('[class*=cart i]:not(body, :has(h1))') ||
      total < items.length ||
      (hasMore && total === items.length)
    )
      continue;
    // A pager never shows more pages than exist, so a total far below what they hold counts something else.
    if (pages && total < (pages - 1) * items.length * 0.5) continue;
    const isPart = PART_OF_WHOLE.test(textOf(element));
    if (
      isPart ||
      total === items.length ||
      zoneWeight(element) > WEIGHT.zone.aside ||
      (hasMore && !element.closest('header, nav, footer'))
    )
      found.set(element, (isPart ? 2 : 0) + zoneWeight(element));
  }
  // Equally good counts that disagree belong to filters or categories, so none of them is used.
  const top = maxBy(found, ([, score]) => score);
  const tiedTotals = [...found]
    .filter(([, score]) => score === top?.[1])
    .map(([element]) => parseStatedTotal(textOf(element)));
  return new Set(tiedTotals).size === 1 ? top?.[0] : undefined;
}

const isSmall = memoize((element: Element) => element.querySelectorAll('*').length < 12);

function statesTotal(text: string): boolean {
  const line = text.replace(/\s+/g, ' ');
  return (
    line.length < MAX_TEXT_LENGTH &&
    !APPROXIMATE.test(line) &&
    !OTHER_COUNTS.test(line) &&
    (PART_OF_WHOLE.test(line) || WHOLE.test(line))
  );
}
