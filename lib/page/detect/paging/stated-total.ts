import { best } from '../../../core/base/collections';
import { statedTotal } from '../../../core/clean/stated-total';
import { remembered } from '../../dom/memory';
import { textOf } from '../../dom/text';
import { lineage } from '../../dom/tree';
import { WEIGHT } from '../signals/weights';
import { zoneOf } from '../signals/zones';

const N = String.raw`\d+(?:[.,'’ ]\d{3})*`;
const THINGS =
  'results?|items?|products?|hits|matches|entries|records|listings|jobs|properties|homes|topics|threads|questions|articles|styles|books|' +
  'treffer|ergebnisse|artikel|produkte|angebote|objekte|immobilien|résultats|produits|annonces|resultados|productos|produtos|risultati|prodotti|resultaten|producten|artikelen|' +
  'wyników|результат\\p{L}*|товар\\p{L}*';
const OF = 'of|von|sur|de|di|van|av|z|из|out of';

/** "1–24 of 1,400" and "24 of 1,400 results". Never "Page 1 of 20". */
const PART_OF_WHOLE = new RegExp(
  String.raw`\d\s?(?:[-–—]|to|bis|à|a)\s?${N} (?:\p{L}+ )?(?:${OF}) ${N}|\d (?:${OF}) ${N} (?:total )?(?:${THINGS})|(?:showing|viewing|viewed) ${N} (?:${OF}) ${N}`,
  'iu',
);
const WHOLE = new RegExp(
  String.raw`^\W*(?:(?:showing|found|we found|all|total|total of|il y a|there are|insgesamt):? )*${N} (?:(?:matching|total|search) )?(?:${THINGS})(?!\p{L})(?: (?:found|gefunden|trouvés|encontrados|available|in total|(?:for|für|pour|para|in) .*))?\W*$|^\W*(?:${THINGS}|total):? \(?${N}\)?$|[共全]\s?${N}\s?[件条條个]|^${N}\s?件(?:中|$)`,
  'iu',
);
/** A number that the site itself does not stand by would raise a false alarm in the report. */
const ROUGH = /\b(about|over|more than|approx\w*|etwa|ungefähr|über|environ|plus de|más de)\b|\d\+|以上|約/i;
const OTHER_COUNTS = /^\W*(pages?|seiten?|p[aá]ginas?|strona|страница)\b|\b(buy|save|choose|pick|cart|basket|left)\b/i;
const LONGEST = 100;

/** The words in which the page says how long its whole list is. `pages` is the pager's highest number. */
export function findTotal(items: Element[], hasMore: boolean, pages?: number): Element | undefined {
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
    const around = lineage(texts.currentNode.parentElement as Element)
      .slice(0, 3)
      .filter(isSmall);
    const element = around.find((each) => statesTotal(textOf(each)));
    const total = element && statedTotal(textOf(element));
    if (
      !element ||
      !total ||
      element.closest('[class*=cart i]:not(body, :has(h1))') ||
      total < items.length ||
      (hasMore && total === items.length)
    )
      continue;
    // The pager may show only its first numbers, but never more than there are.
    if (pages && total < (pages - 1) * items.length * 0.5) continue;
    const isPart = PART_OF_WHOLE.test(textOf(element));
    if (
      isPart ||
      total === items.length ||
      zoneOf(element) > WEIGHT.zone.aside ||
      (hasMore && !element.closest('header, nav, footer'))
    )
      found.set(element, (isPart ? 2 : 0) + zoneOf(element));
  }
  // Counts that disagree are those of filters or categories.
  const top = best(found, ([, score]) => score);
  const rivals = [...found].filter(([, score]) => score === top?.[1]).map(([element]) => statedTotal(textOf(element)));
  return new Set(rivals).size === 1 ? top?.[0] : undefined;
}

const isSmall = remembered((element: Element) => element.querySelectorAll('*').length < 12);

function statesTotal(text: string): boolean {
  const line = text.replace(/\s+/g, ' ');
  return (
    line.length < LONGEST &&
    !ROUGH.test(line) &&
    !OTHER_COUNTS.test(line) &&
    (PART_OF_WHOLE.test(line) || WHOLE.test(line))
  );
}
