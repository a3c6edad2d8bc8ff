import { sample, shareOf } from '../../../core/base/collections';
import { isWebAddress } from '../../../core/url/normalise';
import { anchorOf, linkOf } from '../../dom/link';
import { cssString } from '../../select/css';
import { select } from '../../select/select';
import { isXPath, normalizedSpace } from '../../select/xpath';
import { fieldSelector } from '../../selector-gen/field-selector';
import { withFilter } from '../../selector-gen/filters';
import { labelOn } from '../../values/action';
import { typicalOf } from '../signals/shapes';
import { evidenceOf, type LinkSlot, linkSlotsOf } from './item-links';
import { areNames, type Found } from './link-names';

const ITEMS_CHECKED = 200;
const SLOTS_TRIED = 3;
/** A link that fewer items have is one in their text. */
const LEAST_FILLED = { likeliest: 0.3, other: 0.7 };

/** A selector for one link of each item, with what it finds. */
export interface ItemLink extends LinkSlot {
  selector: string;
}

/** The link that opens each item's own page. Nothing where no link is known to, since opening another may do something. */
export function ownLinkOf(items: Element[], base: string): ItemLink | undefined {
  const slots = linkSlotsOf(items, base);
  // Where the title is in doubt, the seller's name beside it is not the item's either.
  const isTitleInDoubt = !!slots[0] && !slots[0].evidence && areNames(slots[0].found);
  const known = slots.filter(({ evidence }) => evidence && !(isTitleInDoubt && evidence === 'name'));
  for (const slot of known.slice(0, SLOTS_TRIED)) {
    const link = writeLink(slot, items, base);
    const least = LEAST_FILLED[slot === slots[0] ? 'likeliest' : 'other'] * Math.min(items.length, ITEMS_CHECKED);
    if (link.evidence && link.found.length >= least) return link;
  }
}

/** Its evidence is that of what the selector finds: an item that lacks the link may have another in its place. */
export function writeLink({ found, evidence }: LinkSlot, items: Element[], base: string): ItemLink {
  const typical = typicalOf(found.map(({ item }) => item));
  const { link, item } = found.find((each) => each.item === typical) as Found;
  const plain = link.contains(item) ? ':scope' : fieldSelector(link, item, items).selector;
  const words = normalizedSpace(link);
  const isCommand =
    evidence !== 'name' &&
    /^\D+$/.test(words) &&
    found.length > 1 &&
    shareOf(found, (each) => normalizedSpace(each.link) === words) > 0.5;
  // Among "View" and "Delete", its place is not enough on a later page.
  const needsWords =
    isCommand && !isXPath(plain) && !plain.includes(':contains(') && item.querySelectorAll('a').length > 1;
  const selector = needsWords ? withFilter(plain, `:contains(${cssString(words)})`) : plain;
  const reached = linksFound(selector, sample(items, ITEMS_CHECKED), base);
  const isSafe = !reached.some((each) => isStandIn(each, reached));
  return { selector, found: reached, evidence: evidence && isSafe ? evidenceOf(reached, base) : undefined };
}

export function linksFound(selector: string, items: Element[], base: string): Found[] {
  return items.flatMap((item) => {
    const [match] = select(item, selector);
    const [link, url] = [match && anchorOf(match), match && linkOf(match, base)];
    return link && url && isWebAddress(url) ? { item, link, url } : [];
  });
}

/** It says what most other items say on another of their links, so it is their command in the place of a missing link. */
function isStandIn({ link }: Found, all: Found[]): boolean {
  const label = labelOn(link);
  const saysIt = (other: Found) =>
    labelOn(other.link) !== label &&
    [...other.item.querySelectorAll('a[href]')].some((each) => labelOn(each) === label);
  return !!label && label.length < 40 && shareOf(sample(all, 5), saysIt) > 0.5;
}
