import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { collapseWhitespace } from '../../dom/whitespace';
import { isEllipsis, isPageNumber } from '../../values/pager';
import {
  BACK_WORDS,
  FORWARD_ARROW,
  LAST_WORDS,
  PAGE_COUNT,
  PAGER_NAMES,
  saysJump,
  saysMore,
  saysNext,
  saysNextPage,
  saysOlder,
} from './paging-words';

const NEXT_NAMES = /next|\b(older|forward|weiter|suivant|(arrow|chevron|angle|caret) right|right arrow|load ?more)\b/;
const JUMP_NAMES = /\b(jump (next|forward)|next jump|quick ?next|fast forward|ellipsis)\b/;
const PAGE_ADDRESS = /(?:paged?|pagina|seite)[-_/=,]?\d/i;
const MAX_LABEL_LENGTH = 60;
/** A label such as "Next page (A long title)" may have this length. */
const MAX_LONG_LABEL_LENGTH = 300;
const MAX_TOOLBAR_LENGTH = 120;

/** What a control's own markup says about where it leads. */
export interface ControlSigns {
  text: string;
  isNumber: boolean;
  isArrow: boolean;
  hasRelNext: boolean;
  hasNextLabel: boolean;
  /** True if the label says "Next page", and not just "Next". */
  namesPage: boolean;
  hasMoreLabel: boolean;
  hasOlderLabel: boolean;
  /** True if a class or an icon is named so, or if it is the forward one in a pager's row of icons. */
  hasNextName: boolean;
  isBack: boolean;
  /** True if it leads to the last page or several pages ahead. */
  isJump: boolean;
  isDisabled: boolean;
}

/** Unlike `querySelectorAll`, these collections stop searching at the element that is asked for. */
const holdsOneControl = memoize((element: Element) => {
  const [links, buttons] = [element.getElementsByTagName('a'), element.getElementsByTagName('button')];
  return links[0] ? !links[1] && !buttons[0] : !buttons[1];
});

/** Matches the markup of every control with words that has a sign of paging in its attributes. */
const HINTS = new RegExp(`next|more|aria-label=|title=|alt="[^"]|value=|${PAGE_ADDRESS.source}`, 'i');

/** True for a link that is told from a paging control by its words and a glance at its markup, as most are. */
function isOrdinaryLink(control: Element, text: string): boolean {
  if (!/\p{L}{3}/u.test(text) || HINTS.test(control.outerHTML)) return false;
  if (saysNext(text) || saysMore(text) || isPageNumber(control) || FORWARD_ARROW.test(text.replace(/\s/g, '')))
    return false;
  return !selfAndAncestors(control)
    .slice(1, 3)
    .some((each) => /next|more/.test(nameWords(each)));
}

/** Returns undefined for a control that shows no sign of paging, as most do. */
export function signsOf(control: Element): ControlSigns | undefined {
  const text = collapseWhitespace(control.textContent ?? '');
  if (text.length > MAX_LABEL_LENGTH && (text.length > MAX_LONG_LABEL_LENGTH || !saysNextPage(text))) return;
  if (isOrdinaryLink(control, text)) return;
  const inside = [...control.querySelectorAll('*')].slice(0, 6);
  const wrappers = selfAndAncestors(control)
    .slice(0, 3)
    .filter((each) => each === control || holdsOneControl(each));
  const hasWords = /\p{L}{3}/u.test(text);
  // An icon's label is often on the list item around it.
  const labelled = [...(hasWords ? [control] : wrappers.slice(0, 2)), ...inside];
  const labels = [
    text,
    ...labelled.flatMap((each) => ['aria-label', 'title', 'alt', 'value'].map((name) => each.getAttribute(name) ?? '')),
  ].filter(Boolean);
  const files = [control, ...inside].map((each) =>
    /[^/]*$/
      .exec(
        each.getAttribute('src') ??
          (each === control ? '' : (each.getAttribute('href') ?? each.getAttribute('xlink:href') ?? '')),
      )?.[0]
      .replace(/[^a-z]+/gi, ' '),
  );
  const names = [...[...wrappers, ...inside].map(nameWords), ...files, control.getAttribute('data-testid') ?? '']
    .join(' ')
    .toLowerCase();

  const isNumber = isPageNumber(control);
  const isArrow = FORWARD_ARROW.test(text.replace(/\s/g, ''));
  const hasRelNext = control.matches('[rel~=next i]');
  const hasMoreLabel = labels.some(saysMore);
  const hasNextLabel = labels.some(saysNext);
  const hasNextName =
    (NEXT_NAMES.test(names) && !isNumber && (!hasWords || /next|load ?more/.test(names))) ||
    (!text && isForwardByPlace(control));
  const hasPageAddress = PAGE_ADDRESS.test(control.getAttribute('href') ?? '');
  if (!(hasRelNext || hasMoreLabel || hasNextLabel || isArrow || hasNextName || isNumber || hasPageAddress)) return;

  const hasOlderLabel = labels.some(saysOlder);
  const isCalledNext = hasNextLabel || hasRelNext;
  const isLast = labels.some((label) => LAST_WORDS.test(label)) || (/\blast\b/.test(names) && !/next/.test(names));
  return {
    text,
    isNumber,
    isArrow,
    hasRelNext,
    hasNextLabel,
    namesPage: labels.some(saysNextPage),
    hasMoreLabel,
    hasOlderLabel,
    hasNextName,
    // A title may name the target, such as "Back pain", so the visible words decide.
    isBack:
      !hasOlderLabel &&
      !saysNext(text) &&
      (labels.some((label) => BACK_WORDS.test(label) && !saysNext(label)) || (!isCalledNext && BACK_WORDS.test(names))),
    isJump:
      !isNumber && !isCalledNext && (isLast || labels.some(saysJump) || isEllipsis(control) || JUMP_NAMES.test(names)),
    isDisabled: wrappers.some(
      (each) => each.matches('[disabled], [aria-disabled=true]') || /\b(disabled|inactive)\b/.test(nameWords(each)),
    ),
  };
}

/** True if "Page 2" or "1–25 of 137" stands beside the control. */
export const isBesidePageCount = (control: Element) => selfAndAncestors(control).slice(1, 4).some(statesPageCount);

const statesPageCount = memoize(
  (element: Element) =>
    element.childElementCount < 12 && textOf(element).length < MAX_TOOLBAR_LENGTH && PAGE_COUNT.test(textOf(element)),
);

/** A pager's icons are Previous and Next, with or without First and Last around them. */
function isForwardByPlace(control: Element): boolean {
  // Icons with other jobs, such as Refresh and Export, have labels that say so.
  if (control.ariaLabel || control.hasAttribute('title')) return false;
  const row = selfAndAncestors(control)
    .slice(1, 3)
    .find((each) => !holdsOneControl(each));
  const icons = [...(row?.querySelectorAll('a, button') ?? [])].filter((each) => !each.textContent?.trim());
  if (!row || (icons.length !== 2 && icons.length !== 4) || icons[icons.length / 2] !== control) return false;

  return (
    PAGER_NAMES.test(nameWords(row)) ||
    (icons.some((each) => each.matches('[disabled], [aria-disabled=true], [class*=disabled i]')) &&
      isBesidePageCount(control))
  );
}
