import type { ListEvidence } from '../../core/model/list-evidence';
import { isWebAddress, normaliseAddress } from '../../core/url/address';
import { pageNumberInAddress, pageStepBetween } from '../../core/url/page-step';
import { signsOf } from '../detect/paging/control-signs';
import { isInCarousel } from '../detect/paging/false-next';
import { belongsToList, numberPhrasesBeside } from '../detect/paging/list-context';
import { hasPagerName } from '../detect/paging/pagers';
import { BACK_ARROW, saysBack, saysMore, saysPrevious } from '../detect/paging/paging-words';
import { linkUrlOf } from '../dom/link';
import { nameWords } from '../dom/name-words';
import { textOf } from '../dom/text';
import { isInsideAny, selfAndAncestors } from '../dom/traversal';

const CONTROLS =
  'a:is([href], [tabindex]), button, [role=button], [onclick], input:is([type=submit], [type=button], [type=image])';
const MAX_PAGER_LENGTH = 200;
const RANGE = /(?<![\d/.:,-])(\d+) ?(?:[-–—]|to|bis|à|a) ?(\d+)(?![\d/:-])/;
const PAGE_NUMBER = /^\W*(?:page|seite|p[aá]gina|strona|sida|side|страница):? ?(\d+)\W*$/iu;

/**
 * True if anything says that the list began before these items. `canPress` is false for a control that is hidden or
 * disabled.
 */
export function isLaterPageOfList(
  items: Element[],
  url: string,
  { pageNo, firstItem, forward }: ListEvidence,
  canPress: (control: Element) => boolean,
): boolean {
  if (!items.length) return false;
  // A list that grows in place keeps its first items, while its address and its pager count on.
  const grows = forward?.kind === 'loader' || (!!forward && 'label' in forward && saysMore(forward.label));
  const position = firstItem ?? (grows ? undefined : (pageNo ?? positionInWords(items) ?? pageNumberInAddress(url)));
  if (position !== undefined) return position > 1;
  const members = new Set(items);
  return [...(items[0] as Element).ownerDocument.querySelectorAll(CONTROLS)].some(
    (control) =>
      !isInsideAny(control, members) && leadsBack(control, url) && canPress(control) && belongsToList(control, items),
  );
}

/** Reads "Page 2", or the start of a range that spans just these items. Neither needs a total. */
function positionInWords(items: Element[]): number | undefined {
  for (const element of new Set(numberPhrasesBeside(items).flat())) {
    const text = textOf(element).replace(/\s+/g, ' ');
    const [, from, to] = RANGE.exec(text) ?? [];
    // A page begins after a round number of items or after pages of its own size, unlike most years and prices.
    const isOwnRange =
      Number(to) - Number(from) + 1 === items.length && (Number(from) % 5 === 1 || Number(from) % items.length === 1);
    const position = isOwnRange ? from : PAGE_NUMBER.exec(text)?.[1];
    if (position && belongsToList(element, items)) return Number(position);
  }
}

function leadsBack(control: Element, url: string): boolean {
  const text = (control.textContent ?? '').trim();
  const labels = [control, ...control.children].flatMap((each) =>
    ['aria-label', 'title', 'alt', 'value', 'rel'].map((name) => each.getAttribute(name) ?? ''),
  );
  const isPrevious = [text, ...labels].some(saysPrevious);
  const names = selfAndAncestors(control).slice(0, 2).map(nameWords).join(' ');
  const mayBeBack =
    [text, ...labels].some((each) => saysBack(each) || BACK_ARROW.test(each)) ||
    (!text && /\bprev(ious)?\b/.test(names));
  if (!(isPrevious || mayBeBack) || /\b(disabled|inactive)\b/.test(names) || isInCarousel(control)) return false;
  const link = control.getAttribute('href')?.startsWith('#') ? null : linkUrlOf(control, url);
  const target = link && isWebAddress(link) ? link : undefined;
  // A Previous that points to its own page marks the first one.
  if (target && normaliseAddress(target) === normaliseAddress(url)) return false;
  const isSameList = !target || pageStepBetween(url, target).samePath;
  return (isPrevious && isSameList) || hasPagerName(control, 4) || (isSameList && standsBesideNext(control));
}

const standsBesideNext = (control: Element) =>
  selfAndAncestors(control)
    .slice(1, 4)
    .filter((each) => textOf(each).length < MAX_PAGER_LENGTH)
    .flatMap((each) => [...each.querySelectorAll('a, button, input')])
    .map(signsOf)
    .some((signs) => signs?.hasNextLabel || signs?.isArrow || signs?.hasNextName);
