import { maxBy } from '../../../core/base/collections';
import { isWebAddress, normaliseAddress } from '../../../core/url/address';
import { pageStepBetween } from '../../../core/url/page-step';
import { siteOf } from '../../../core/url/sites';
import { memoize } from '../../dom/dom-cache';
import { baseUrlOf, linkUrlOf } from '../../dom/link';
import { nameWords } from '../../dom/name-words';
import { collapseWhitespace, isHiddenByMarkup } from '../../dom/text';
import { byDocumentOrder, isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { accountActionOfClick } from '../../values/account-action';
import { currentPageNumber, isPageNumber, nextPageByNumber, pageNumbersIn } from '../../values/pager';
import { isPagerBeside } from '../lists/list-weight';
import { WEIGHT } from '../signals/weights';
import { zoneWeight } from '../signals/zones';
import { isCompoundCommand, mayBeWizardStep, withoutRowCommands } from './false-next';
import { pagersIn } from './pagers';
import {
  BACK_WORDS,
  DOUBLE_ARROW,
  FORWARD_ARROW,
  LAST_WORDS,
  NOT_PAGES,
  PAGER_NAMES,
  saysMore,
  saysNext,
  saysOlder,
} from './paging-words';

const NEXT_NAMES = /next|\b(older|forward|weiter|suivant|(arrow|chevron|angle|caret) right|right arrow|load ?more)\b/;
const CONTROLS = 'a, link[rel~=next i], button, [role=button], input[type=submit], input[type=button]';
const MAX_LABEL_LENGTH = 60;

export interface NextCandidate {
  /** A link, or a button that is handled by a script. */
  control: Element;
  url: string | null;
  /** True if its address or its place in a pager shows that it leads to a further page, and not to the next story. */
  isPagination: boolean;
  score: number;
}

/** Returns the controls that could lead to the next page, each with its score. */
const nextCandidatesIn = memoize((document: Document) =>
  memoize((url: string): NextCandidate[] => {
    const base = baseUrlOf(document, url);
    const pagers = pagersIn(document, base);
    const byNumber = new Set(
      pagers.flatMap((pager) => nextPageByNumber(pager, url, base)?.url ?? []).map(normaliseAddress),
    );
    const candidates = [...document.querySelectorAll(CONTROLS)].flatMap(
      (control) => scoreControl(control, url, base, pagers, byNumber) ?? [],
    );
    return withoutRowCommands(candidates).filter(({ control }) => !accountActionOfClick(control, base));
  }),
);

/** Returns a Load more or Next button that has no address and belongs to these items. */
export function findNextButton(items: Element[], url: string): NextCandidate | undefined {
  const last = items.at(-1) as Element;
  // A button after the next heading belongs to another list.
  const heading = last.ownerDocument.evaluate(
    'following::*[self::h2 or self::h3][1]',
    last,
    null,
    XPathResult.FIRST_ORDERED_NODE_TYPE,
  ).singleNodeValue;
  const follows = (control: Element) =>
    last.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING &&
    isPagerBeside(control, items) &&
    !(heading && byDocumentOrder(heading, control) < 0);
  const members = new Set(items);
  const scoreOf = ({ control, score }: NextCandidate) => score + (follows(control) ? WEIGHT.next.afterList : 0);
  const buttons = nextCandidatesIn(last.ownerDocument)(url).filter(
    (each) => !each.url && !isInsideAny(each.control, members),
  );
  return maxBy(
    buttons.filter((each) => scoreOf(each) >= WEIGHT.next.minScore),
    scoreOf,
  );
}

export function findNextLink(document: Document, url: string): NextCandidate | undefined {
  const links = nextCandidatesIn(document)(url).filter((each) => each.url && each.score >= WEIGHT.next.minScore);
  const chosen = maxBy(links, ({ score }) => score);
  // Among links to that address, a visible Next is preferred: it can be highlighted, and unlike a number it is on every
  // page.
  const isVisibleNext = ({ url, control }: NextCandidate) =>
    url === chosen?.url && control.localName !== 'link' && !isPageNumber(control);
  return maxBy(links.filter(isVisibleNext), ({ score }) => score) ?? chosen;
}

const holdsOneControl = memoize((element: Element) => element.querySelectorAll('a, button').length < 2);

function scoreControl(
  control: Element,
  pageUrl: string,
  base: string,
  pagers: Element[],
  byNumber: Set<string>,
): NextCandidate | undefined {
  const text = collapseWhitespace(control.textContent ?? '');
  if (text.length > MAX_LABEL_LENGTH) return;
  const inside = [...control.querySelectorAll('*')].slice(0, 6);
  const labels = [
    text,
    ...[control, ...inside].flatMap((each) =>
      ['aria-label', 'title', 'alt', 'value'].map((name) => each.getAttribute(name) ?? ''),
    ),
  ].filter(Boolean);
  const wrappers = selfAndAncestors(control)
    .slice(0, 3)
    .filter((each) => each === control || holdsOneControl(each));
  const files = inside.map((each) =>
    /[^/]*$/
      .exec(each.getAttribute('src') ?? each.getAttribute('href') ?? each.getAttribute('xlink:href') ?? '')?.[0]
      .replace(/[^a-z]+/gi, ' '),
  );
  const names = [...[...wrappers, ...inside].map(nameWords), ...files, control.getAttribute('data-testid') ?? '']
    .join(' ')
    .toLowerCase();
  const isNumber = isPageNumber(control);
  const hasRelNext = control.matches('[rel~=next i]');
  const hasMoreLabel = labels.some(saysMore);
  const hasNextLabel = labels.some(saysNext);
  const isArrow = FORWARD_ARROW.test(text.replace(/\s/g, ''));
  const hasNextName = NEXT_NAMES.test(names) && !isNumber && (!/\p{L}{3}/u.test(text) || /next|load ?more/.test(names));
  if (
    !(
      hasRelNext ||
      hasMoreLabel ||
      hasNextLabel ||
      isArrow ||
      hasNextName ||
      isNumber ||
      /pag|seite/i.test(control.getAttribute('href') ?? '')
    )
  )
    return;
  const link = linkUrlOf(control, base);
  const url = link && isWebAddress(link) && normaliseAddress(link) !== normaliseAddress(pageUrl) ? link : null;
  const step = url ? pageStepBetween(pageUrl, url) : undefined;
  if (!(hasRelNext || hasMoreLabel || hasNextLabel || isArrow || hasNextName || isNumber || step?.exact)) return;

  const disabled = wrappers.some(
    (each) => each.matches('[disabled], [aria-disabled=true]') || /\b(disabled|inactive)\b/.test(nameWords(each)),
  );
  const isBack =
    !labels.some(saysOlder) &&
    (labels.some((label) => BACK_WORDS.test(label)) || (!hasNextLabel && !hasRelNext && BACK_WORDS.test(names)));
  const last =
    !hasNextLabel &&
    !hasRelNext &&
    !isNumber &&
    (labels.some((label) => LAST_WORDS.test(label)) || (/\blast\b/.test(names) && !/next/.test(names)));
  if (disabled || last || (isBack && !step?.exact)) return;

  // A Next link that points to the current page marks the last page.
  if (link && !url && !control.getAttribute('href')?.startsWith('#')) return;
  if (url && siteOf(url) !== siteOf(pageUrl)) return;
  const above = selfAndAncestors(control).slice(0, 5);
  const pager = pagers.find((each) => above.includes(each) || above.includes(each.parentElement as Element));
  const inPager =
    !!pager ||
    above.some((each) => PAGER_NAMES.test(`${nameWords(each)} ${each.getAttribute('aria-label')?.toLowerCase()}`));
  const isNextNumber = !!url && byNumber.has(normaliseAddress(url));
  if (isNumber && !isNextNumber && !hasRelNext) return;
  if (!isNextNumber && url && (step?.backward || (pager && skipsPages(pager, url, pageUrl, base)))) return;
  if (
    !url &&
    (control.matches('a:not([href], [onclick], [role=button])') || (!hasMoreLabel && !inPager && !hasNextLabel))
  )
    return;

  if (
    (!hasNextLabel && !hasMoreLabel && !isNumber && isCompoundCommand(text)) ||
    (!url && !hasMoreLabel && !inPager && mayBeWizardStep(control, pageUrl))
  )
    return;

  const { next } = WEIGHT;
  const factors: [unknown, number][] = [
    [hasRelNext, next.rel],
    [hasNextLabel || (hasMoreLabel && (!url || step?.forward)), next.words],
    [hasNextName, next.name],
    [isArrow, next.arrow - (DOUBLE_ARROW.test(text) ? 0.5 : 0)],
    [isNextNumber, next.number],
    [step?.forward, next.address],
    [step?.exact, next.exact],
    [inPager, next.inPager],
    [step && !step.samePath && !step.forward && !labels.some(saysOlder), next.elsewhere],
    [
      above.some((each) => NOT_PAGES.test(nameWords(each)) || isHiddenByMarkup(each)) ||
        (!inPager && control.localName !== 'link' && zoneWeight(control) < 1),
      next.aside,
    ],
  ];
  return {
    control,
    url,
    isPagination: isNextNumber || !!step?.forward || labels.some(saysOlder),
    score: factors.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0),
  };
}

/** True if the pager shows the address under a number other than the next, such as the first page or one ten ahead. */
function skipsPages(pager: Element, url: string, pageUrl: string, base: string): boolean {
  const numbers = pageNumbersIn(pager, base);
  const target = numbers.find((each) => each.url && normaliseAddress(each.url) === normaliseAddress(url));
  const current = currentPageNumber(numbers, pager, pageUrl);
  return !!target && !!current && target.n !== current.n + 1;
}
