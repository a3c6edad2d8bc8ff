// A fold is hidden content that a person can open on the page: a tab, an accordion's panel, the rest behind "Read more".

import { isPositionedAbove } from './computed-style';
import { memoize } from './dom-cache';
import { holdsNoText, isHidden } from './hidden';
import { nameWords } from './name-words';
import { childrenOf, selfAndAncestors } from './traversal';

const PANELS = '[role=tabpanel], [hidden=until-found], details > *';
const POPUPS = 'dialog, [popover], [role=tooltip], [role$=dialog], [role=menu], [role=listbox], [role=alert]';
const CONTROLS = 'a, button, label, summary, input, select, [role=button]';
const POPUP_NAMES =
  /\b(tooltip|popover|popup|modal|\w*menu|dropdown|nav\w*|error|alert|spinner|load(er|ing)|edit\w*)\b/;
const FOLD_NAMES =
  /\b(tabs?|tab(pane|panel|content)|pane|accordion|collaps\w+|expand\w*|(read|show)?more(text|content)?|spoiler|answer|faq|fold(ed)?|toggle (content|body))\b/;
const TARGET_ATTRIBUTE = /^(aria-controls|href|data-([\w-]+-)?(target|tab|toggle|href))$/;
const MORE_WORDS = new RegExp(
  String.raw`^[\P{L}]*(((read|show|see|view) )?(more|less)|(read|show|see|view) (all|(the )?(full|whole|rest)( \p{L}+)?)|continue reading|expand|collapse|` +
    '(mehr|weniger)( (anzeigen|lesen|erfahren))?|weiterlesen|(lire|voir|afficher) (la suite|plus|moins)|' +
    '(leer|ler|leia|ver|mostrar) (más|mais|menos)|(leggi|mostra) (di più|tutto|meno|altro)|(lees|toon) (meer|minder)|' +
    String.raw`(läs|visa) (mer|mindre)|(czytaj|pokaż) (więcej|mniej)|читать далее|показать (ещё|полностью)|свернуть|もっと見る|続きを読む|展开|收起|더보기)[^\p{L}\d]*$`,
  'iu',
);
const MAX_CONTROL_LENGTH = 100;
/** A shorter hidden text is a label or a key, unless a control opens it. */
const MIN_PASSAGE_LENGTH = 20;
export const ELLIPSIS_AT_END = /\s*[[(]?(…|\.{3})[\])]?\s*$/;

const wordsIn = (node: Node) => (node.textContent ?? '').replace(/\s+/g, ' ').trim();
const neighboursOf = (element: Element) =>
  [element.previousElementSibling, element.nextElementSibling].filter((each) => each !== null);

/** Returns the ids that the page's controls open. */
const controlledIdsIn = memoize((document: Document) => {
  const controls = document.querySelectorAll('[aria-controls], a[href^="#"], button, li, [role=tab], [data-target]');
  const targets = [...controls].flatMap((control) =>
    control
      .getAttributeNames()
      .flatMap((name) => (TARGET_ATTRIBUTE.test(name) ? (control.getAttribute(name) ?? '') : [])),
  );
  return new Set(targets.flatMap((ids) => ids.replace(/^#/, '').split(/\s+/)).filter(Boolean));
});

function saysMore(element: Element): boolean {
  if (element.childElementCount > 3 || element.firstElementChild?.firstElementChild?.firstElementChild) return false;
  const text = element.textContent?.trim() ?? '';
  if (text.length > MAX_CONTROL_LENGTH || /\d/.test(text) || !MORE_WORDS.test(wordsIn(element))) return false;
  const link = element.closest('a[href]') ?? element.querySelector('a[href]');
  return /^(#|javascript:|$)/i.test(link?.getAttribute('href') ?? '');
}

const isEllipsis = (element: Element) =>
  !element.firstElementChild && /^\s*[[(]?(…|\.{3})[\])]?\s*$/.test(element.textContent ?? '');

const isTeaser = (element: Element) => ELLIPSIS_AT_END.test(wordsIn(element)) || childrenOf(element).some(saysMore);

/** True if `long` repeats the text of `short`, which may end in an ellipsis and a control, and goes on. */
export function continues(long: Element, short: Element): boolean {
  const own = [...short.childNodes].filter((node) => !(node instanceof Element && saysMore(node)));
  const start = own.map(wordsIn).join('').replace(ELLIPSIS_AT_END, '').replaceAll(' ', '');
  const whole = wordsIn(long).replaceAll(' ', '');
  return start.length >= MIN_PASSAGE_LENGTH / 2 && whole.length > start.length && whole.startsWith(start);
}

/** True for a hidden element that the page offers to open. */
export const isFolded = memoize((element: Element): boolean => {
  if (holdsNoText(element) || !isHidden(element) || element.matches(`${POPUPS}, ${CONTROLS}`)) return false;
  if (element.matches(PANELS)) return true;
  const [names, words] = [nameWords(element), wordsIn(element)];
  if (!/[\p{L}\p{N}]/u.test(words) || POPUP_NAMES.test(names) || saysMore(element)) return false;
  const id = element.getAttribute('id');
  if ((id && controlledIdsIn(element.ownerDocument).has(id)) || FOLD_NAMES.test(names)) return true;
  if (isPositionedAbove(element)) return false;
  const before = element.previousElementSibling;
  const nearby = selfAndAncestors(element).slice(0, 2).flatMap(neighboursOf);
  const opener = '[aria-expanded]:not([aria-haspopup]:not([aria-haspopup=false]), [aria-controls])';
  if (nearby.some(saysMore) || before?.matches(`${opener}, :has(> ${opener})`)) return true;
  if (words.length < MIN_PASSAGE_LENGTH) return false;
  const [ownClass] = element.classList;
  const isOtherPanel = (other: Element) => !!ownClass && other.classList.contains(ownClass);
  const isBlock = element.matches('div, section, article, p, dd, ul, ol, table');
  return (
    childrenOf(element).some(saysMore) ||
    neighboursOf(element).some((other) => isTeaser(other) && continues(element, other)) ||
    (!!before && isEllipsis(before)) ||
    ELLIPSIS_AT_END.test(element.previousSibling?.textContent ?? '') ||
    (isBlock &&
      (FOLD_NAMES.test(nameWords(element.parentElement ?? element)) ||
        neighboursOf(element).some(isOtherPanel) ||
        !!before?.matches('button, dt, input + label, [onclick], [role=button]') ||
        (!!before && wordsIn(before).endsWith('?')) ||
        (!!before?.matches('h2, h3, h4, h5, h6') && /[.!?。]$/.test(words))))
  );
});

const hasFold = memoize((parent: Element) => childrenOf(parent).some(isFolded));

/** True if the element's running text goes on in a fold. */
export const foldsRestOf = (parent: Element) =>
  childrenOf(parent).some(
    (child) => child.localName === 'span' && wordsIn(child).length >= MIN_PASSAGE_LENGTH && isFolded(child),
  ) && !parent.querySelector('a[href]:not([href^="#"], [href^="javascript:"]), h2, h3, h4, img');

/** True for what only serves to open or close a fold: its control, its ellipsis, or the short copy after it. */
export function servesFold(element: Element): boolean {
  const parent = element.parentElement as Element;
  // A text that is only clamped to a few lines has a control but no hidden part.
  if (saysMore(element))
    return element.matches(`${CONTROLS}, :has(${CONTROLS})`) || hasFold(parent) || isFolded(parent);
  const before = element.previousElementSibling;
  return isEllipsis(element)
    ? hasFold(parent)
    : !!before && isFolded(before) && !isFolded(element) && continues(before, element);
}
