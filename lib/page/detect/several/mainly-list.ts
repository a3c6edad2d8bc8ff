import { shareOf } from '../../../core/base/collections';
import { proseLength } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { byDocumentOrder, childrenOf, isInsideAny } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { headerRowOf } from '../../select/table-header';
import { contactsIn } from '../../values/contact/contacts';
import { isForumPage } from '../lists/find-discussion';
import { itemsOfOtherPages } from '../lists/find-lists';
import { isPagerBeside, listCaption } from '../lists/list-weight';
import { recordElementsFor } from '../lists/sibling-records';
import { findNextLink } from '../paging/next-page';
import { contentPartsOf, ownText } from '../signals/content-parts';
import { isSameTemplate } from '../signals/similarity';
import { mainHeadingOf } from '../signals/zones';
import { recordControlsIn } from '../single/form-fields';
import { findLabelledValues } from '../single/labelled-values';
import { MIN_ARTICLE_PROSE } from '../single/page-fields';
import { isForSale } from '../single/subject';
import { mainContentParts } from '../single/visible-values';
import type { SampledPage } from './sampled-page';

/** A page with this many labels of its own describes one thing, as a ticket or a directory's entry does. */
const MIN_OWN_LABELS = 3;
const MAX_PAIR_PARTS = 4;
const MAX_ENTRY_BLOCKS = 8;
/** The share of a page's text that its list must have. A list under a heading of its own is more likely a section. */
const MIN_SHARE = { plain: 0.6, captioned: 0.85, priced: 0.25 };

/**
 * True if an opened page is there to show these items, as a thread, a category or an order is. Related items and
 * comments are an addition to their page.
 */
export function isMainlyList({ document, url }: SampledPage, items: Element[]): boolean {
  const [first] = items;
  // Where the items have no buttons, a buy button anywhere is for the page's own product.
  if (!first || isForSale(document, first.querySelector('button, input, a[class*=cart i]') ? first : undefined))
    return false;
  const records = new Set(items.flatMap(recordElementsFor(items)));
  if (recordControlsIn(document).some((control) => isInsideAny(control, records))) return false;

  const heading = mainHeadingOf(document);
  const parts = mainContentParts(document).filter((part) => !heading?.contains(part) || isInsideAny(part, records));
  const outside = parts.filter((part) => !isInsideAny(part, records));
  const letters = (some: Element[]) => some.reduce((sum, part) => sum + ownText(part).length, 0);
  const share = 1 - letters(outside) / (letters(parts) || 1);
  if (isPricedTable(items)) return share > MIN_SHARE.priced;

  const intro = outside.filter((part) => proseLength(part) && byDocumentOrder(part, first) < 0);
  const areLinks = itemsOfOtherPages([{ items, weight: 0 }]).size > items.length / 2;
  if (letters(intro) > MIN_ARTICLE_PROSE && !areLinks) return false;
  const next = findNextLink(document, url);
  if (next?.isPagination && isPagerBeside(next.control, items)) return true;

  // The lines of a specification may pass for items, so only an item with more parts keeps its labels to itself.
  const rich = new Set(items.filter((item) => contentPartsOf(item).length > MAX_PAIR_PARTS));
  if (hasOwnLabels(document, rich)) return false;
  const caption = listCaption(items);
  return share > (caption && !(heading && caption.includes(textOf(heading))) ? MIN_SHARE.captioned : MIN_SHARE.plain);
}

/** True if posts are remarks on a record with labelled values, such as a ticket. A forum's thread may have labels too. */
export function areRemarksOnRecord({ document, url }: SampledPage, posts: Element[]): boolean {
  const last = posts.at(-1) as Element;
  const replies = posts.filter((post, i) => i > 0 || isSameTemplate(post, last));
  return posts.length > 1 && !isForumPage(document, url) && hasOwnLabels(document, new Set(replies));
}

function hasOwnLabels(document: Document, items: Set<Element>): boolean {
  const labels = findLabelledValues(document, items).map(({ label }) => label);
  return labels.filter((label) => labels.indexOf(label) === labels.lastIndexOf(label)).length >= MIN_OWN_LABELS;
}

/** True if one block has the address and another the numbers. The entries of a directory have the same kinds of value. */
export function areBlocksOfOneEntry({ url }: SampledPage, items: Element[], others: Document[]): boolean {
  if (items.length > MAX_ENTRY_BLOCKS) return false;
  const isOwn = (item: Element) =>
    !others.length || !others.every((other) => textOf(other.body).includes(textOf(item)));
  const kinds = items
    .filter(isOwn)
    .map((item) => new Set(contactsIn(item, url).flatMap((each) => (each.isInSentence ? [] : each.kind))));
  const all = kinds.flatMap((each) => [...each]);
  return all.length > 1 && new Set(all).size === all.length;
}

/** True for the lines of an order or an invoice. */
export const isPricedTable = (items: Element[]) =>
  !!items[0] &&
  !!headerRowOf(items[0]) &&
  shareOf(items, (item) => childrenOf(item).some((cell) => kindOf(textOf(cell)) === 'money')) > 0.7;
