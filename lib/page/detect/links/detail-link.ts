import { sample, shareOf } from '../../../core/base/collections';
import { isWebAddress } from '../../../core/url/address';
import { anchorOf, linkUrlOf } from '../../dom/link';
import { cssString } from '../../select/css-syntax';
import { select } from '../../select/select';
import { isXPath, normalizedSpace } from '../../select/xpath';
import { withFilter } from '../../selector-gen/combine';
import { fieldSelector } from '../../selector-gen/field-selector';
import { labelOfControl } from '../../values/account-action';
import { mostTypical } from '../signals/similarity';
import { areItemNames, type LinkInItem } from './link-names';
import { type LinkSlot, rankLinkSlots, safeLinkEvidence } from './link-slots';

const MAX_CHECKED_ITEMS = 200;
const MAX_TRIED_SLOTS = 3;
/** A link that fewer items have is probably an incidental link in their text. */
const MIN_FILL_RATE = { likeliest: 0.3, other: 0.7 };

/** A selector for one link of each item, with what it finds. */
interface ItemLink extends LinkSlot {
  selector: string;
}

/**
 * Returns the link to each item's detail page. It returns nothing unless the link is known to be safe, because opening
 * an unknown link may change an account.
 */
export function findDetailLink(items: Element[], base: string): ItemLink | undefined {
  const slots = rankLinkSlots(items, base);
  // If the title link is not known to be safe, another name link, such as the seller's, must not replace it.
  const isTitleInDoubt = !!slots[0] && !slots[0].evidence && areItemNames(slots[0].links);
  const known = slots.filter(({ evidence }) => evidence && !(isTitleInDoubt && evidence === 'name'));
  for (const slot of known.slice(0, MAX_TRIED_SLOTS)) {
    const link = generateItemLink(slot, items, base);
    const minLinks =
      MIN_FILL_RATE[slot === slots[0] ? 'likeliest' : 'other'] * Math.min(items.length, MAX_CHECKED_ITEMS);
    if (link.evidence && link.links.length >= minLinks) return link;
  }
}

/**
 * Generates a slot's selector and checks what it really matches, since it may match another link in an item that lacks
 * this one.
 */
export function generateItemLink({ links, evidence }: LinkSlot, items: Element[], base: string): ItemLink {
  const typical = mostTypical(links.map(({ item }) => item));
  const { link, item } = links.find((each) => each.item === typical) as LinkInItem;
  const plain = link.contains(item) ? ':scope' : fieldSelector(link, item, items).selector;
  const words = normalizedSpace(link);
  const isCommand =
    evidence !== 'name' &&
    /^\D+$/.test(words) &&
    links.length > 1 &&
    shareOf(links, (each) => normalizedSpace(each.link) === words) > 0.5;
  // A position alone could match "Delete" in place of "View" on a later page, so the selector also requires the text.
  const needsWords =
    isCommand && !isXPath(plain) && !plain.includes(':contains(') && item.querySelectorAll('a').length > 1;
  const selector = needsWords ? withFilter(plain, `:contains(${cssString(words)})`) : plain;
  const matched = selectItemLinks(selector, sample(items, MAX_CHECKED_ITEMS), base);
  const isSafe = !matched.some((each) => isCommandInPlaceOfLink(each, matched));
  return { selector, links: matched, evidence: evidence && isSafe ? safeLinkEvidence(matched, base) : undefined };
}

export function selectItemLinks(selector: string, items: Element[], base: string): LinkInItem[] {
  return items.flatMap((item) => {
    const [match] = select(item, selector);
    const [link, url] = [match && anchorOf(match), match && linkUrlOf(match, base)];
    return link && url && isWebAddress(url) ? { item, link, url } : [];
  });
}

/**
 * True if most other items have this label on a different link, which means that the selector fell on a command because
 * this item lacks the wanted link.
 */
function isCommandInPlaceOfLink({ link }: LinkInItem, all: LinkInItem[]): boolean {
  const label = labelOfControl(link);
  const hasLabelElsewhere = (other: LinkInItem) =>
    labelOfControl(other.link) !== label &&
    [...other.item.querySelectorAll('a[href]')].some((each) => labelOfControl(each) === label);
  return !!label && label.length < 40 && shareOf(sample(all, 5), hasLabelElsewhere) > 0.5;
}
