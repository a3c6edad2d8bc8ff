import { best } from '../../../core/base/collections';
import { isWebAddress, normalise } from '../../../core/url/normalise';
import { pageStep } from '../../../core/url/page-step';
import { siteOf } from '../../../core/url/sites';
import { baseOf, linkOf } from '../../dom/link';
import { remembered } from '../../dom/memory';
import { nameWords } from '../../dom/name-words';
import { isUnread, tidy } from '../../dom/text';
import { isAmong, lineage } from '../../dom/tree';
import { byDocumentOrder } from '../../select/css';
import { actionOfClick } from '../../values/action';
import { currentIn, isPageNumber, nextByNumber, numbersIn } from '../../values/pager';
import { isBeside } from '../lists/list-weight';
import { WEIGHT } from '../signals/weights';
import { zoneOf } from '../signals/zones';
import { pagerAround } from './last-page';
import { mayBeStep, saysMoreThanNext, withoutRowCommands } from './not-paging';
import { ARROW, BACK, DOUBLE_ARROW, LAST, PAGER_NAMES, saysMore, saysNext, saysOlder } from './paging-words';

const NEXT_NAMES = /next|\b(older|forward|weiter|suivant|(arrow|chevron|angle|caret) right|right arrow|load ?more)\b/;
const NOT_PAGES = /\b(carousel|slider|slick|swiper|owl|gallery|lightbox|calendar|datepicker|month)\b/;
const CONTROLS = 'a, link[rel~=next i], button, [role=button], input[type=submit], input[type=button]';
const LONGEST_LABEL = 60;

export interface FoundNext {
  /** A link, or a button that only a script acts on. */
  control: Element;
  url: string | null;
  /** Its address or its place in a pager says that it is a further page, and not the next story. */
  paged: boolean;
  score: number;
}

/** The page's controls that could lead on, each with its score. */
const waysOn = remembered((document: Document) =>
  remembered((url: string): FoundNext[] => {
    const base = baseOf(document, url);
    const pagers = pagersIn(document, base);
    const byNumber = new Set(pagers.flatMap((pager) => nextByNumber(pager, url, base)?.url ?? []).map(normalise));
    const ways = [...document.querySelectorAll(CONTROLS)].flatMap(
      (control) => judge(control, url, base, pagers, byNumber) ?? [],
    );
    return withoutRowCommands(ways).filter(({ control }) => !actionOfClick(control, base));
  }),
);

/** A Load more or a Next that has no address, and stands with these items. */
export function findButton(items: Element[], url: string): FoundNext | undefined {
  const last = items.at(-1) as Element;
  // After another heading, it is another list's.
  const heading = last.ownerDocument.evaluate(
    'following::*[self::h2 or self::h3][1]',
    last,
    null,
    XPathResult.FIRST_ORDERED_NODE_TYPE,
  ).singleNodeValue;
  const follows = (control: Element) =>
    last.compareDocumentPosition(control) === Node.DOCUMENT_POSITION_FOLLOWING &&
    isBeside(control, items) &&
    !(heading && byDocumentOrder(heading, control) < 0);
  const members = new Set(items);
  const scoreOf = ({ control, score }: FoundNext) => score + (follows(control) ? WEIGHT.next.afterList : 0);
  const buttons = waysOn(last.ownerDocument)(url).filter((each) => !each.url && !isAmong(each.control, members));
  return best(
    buttons.filter((each) => scoreOf(each) >= WEIGHT.next.enough),
    scoreOf,
  );
}

/** The link to the page's next page. */
export function findNext(document: Document, url: string): FoundNext | undefined {
  const links = waysOn(document)(url).filter((each) => each.url && each.score >= WEIGHT.next.enough);
  const chosen = best(links, ({ score }) => score);
  // Of the ways to that address, one that a person can see is outlined, and one that says Next lasts.
  const isPlain = ({ url, control }: FoundNext) =>
    url === chosen?.url && control.localName !== 'link' && !isPageNumber(control);
  return best(links.filter(isPlain), ({ score }) => score) ?? chosen;
}

/** Runs of page numbers that count up, of which some are links. */
export function pagersIn(document: Document, base: string): Element[] {
  const pagers = new Set<Element>();
  const seen = new Set<Element | null>();
  for (const link of document.querySelectorAll('a[href]')) {
    if (!isPageNumber(link) || seen.has(link.parentElement)) continue;
    seen.add(link.parentElement);
    const pager = pagerAround(link, base);
    if (pager) pagers.add(pager);
  }
  return [...pagers].filter((pager) => {
    const numbers = numbersIn(pager, base);
    const counts = numbers.some(({ n }, i) => numbers[i + 1]?.n === n + 1);
    const isCalendar =
      !!pager.closest('table')?.querySelector('tr:nth-child(4) > td:nth-child(7):nth-last-child(-n+2)') &&
      !PAGER_NAMES.test(nameWords(pager));
    return (
      counts &&
      !isCalendar &&
      !lineage(pager)
        .slice(0, 4)
        .some((each) => NOT_PAGES.test(nameWords(each)) || isUnread(each))
    );
  });
}

const holdsOneControl = remembered((element: Element) => element.querySelectorAll('a, button').length < 2);

function judge(
  control: Element,
  here: string,
  base: string,
  pagers: Element[],
  byNumber: Set<string>,
): FoundNext | undefined {
  const text = tidy(control.textContent ?? '');
  if (text.length > LONGEST_LABEL) return;
  const inside = [...control.querySelectorAll('*')].slice(0, 6);
  const labels = [
    text,
    ...[control, ...inside].flatMap((each) =>
      ['aria-label', 'title', 'alt', 'value'].map((name) => each.getAttribute(name) ?? ''),
    ),
  ].filter(Boolean);
  const wrappers = lineage(control)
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
  const rel = control.matches('[rel~=next i]');
  const more = labels.some(saysMore);
  const words = labels.some(saysNext);
  const arrow = ARROW.test(text.replace(/\s/g, ''));
  const named = NEXT_NAMES.test(names) && !isNumber && (!/\p{L}{3}/u.test(text) || /next|load ?more/.test(names));
  if (!(rel || more || words || arrow || named || isNumber || /pag|seite/i.test(control.getAttribute('href') ?? '')))
    return;
  const link = linkOf(control, base);
  const url = link && isWebAddress(link) && normalise(link) !== normalise(here) ? link : null;
  const step = url ? pageStep(here, url) : undefined;
  if (!(rel || more || words || arrow || named || isNumber || step?.exact)) return;

  const disabled = wrappers.some(
    (each) => each.matches('[disabled], [aria-disabled=true]') || /\b(disabled|inactive)\b/.test(nameWords(each)),
  );
  const back =
    !labels.some(saysOlder) && (labels.some((label) => BACK.test(label)) || (!words && !rel && BACK.test(names)));
  const last =
    !words &&
    !rel &&
    !isNumber &&
    (labels.some((label) => LAST.test(label)) || (/\blast\b/.test(names) && !/next/.test(names)));
  if (disabled || last || (back && !step?.exact)) return;

  // A real link to this very page is a last page's Next.
  if (link && !url && !control.getAttribute('href')?.startsWith('#')) return;
  if (url && siteOf(url) !== siteOf(here)) return;
  const above = lineage(control).slice(0, 5);
  const pager = pagers.find((each) => above.includes(each) || above.includes(each.parentElement as Element));
  const inPager =
    !!pager ||
    above.some((each) => PAGER_NAMES.test(`${nameWords(each)} ${each.getAttribute('aria-label')?.toLowerCase()}`));
  const counted = !!url && byNumber.has(normalise(url));
  if (isNumber && !counted && !rel) return;
  if (!counted && url && (step?.backward || (pager && goesAstray(pager, url, here, base)))) return;
  if (!url && (control.matches('a:not([href], [onclick], [role=button])') || (!more && !inPager && !words))) return;

  if (
    (!words && !more && !isNumber && saysMoreThanNext(text)) ||
    (!url && !more && !inPager && mayBeStep(control, here))
  )
    return;

  const { next } = WEIGHT;
  const signs: [unknown, number][] = [
    [rel, next.rel],
    [words || (more && (!url || step?.forward)), next.words],
    [named, next.name],
    [arrow, next.arrow - (DOUBLE_ARROW.test(text) ? 0.5 : 0)],
    [counted, next.number],
    [step?.forward, next.address],
    [step?.exact, next.exact],
    [inPager, next.inPager],
    [step && !step.samePlace && !step.forward && !labels.some(saysOlder), next.elsewhere],
    [
      above.some((each) => NOT_PAGES.test(nameWords(each)) || isUnread(each)) ||
        (!inPager && control.localName !== 'link' && zoneOf(control) < 1),
      next.aside,
    ],
  ];
  return {
    control,
    url,
    paged: counted || !!step?.forward || labels.some(saysOlder),
    score: signs.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0),
  };
}

/** It leads where the pager shows another number than the next: to the first page from the last, or ten ahead. */
function goesAstray(pager: Element, url: string, here: string, base: string): boolean {
  const numbers = numbersIn(pager, base);
  const target = numbers.find((each) => each.url && normalise(each.url) === normalise(url));
  const current = currentIn(numbers, pager, here);
  return !!target && !!current && target.n !== current.n + 1;
}
