import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { childrenOf, selfAndAncestors } from '../../dom/traversal';

const SCORE = String.raw`(\d+(?:[.,]\d+)?)`;
const STARS = String.raw`stars?|sterne?n?|étoiles?|estrellas?|estrelas?|stell[ae]|sterren|stjärnor|gwiazd\p{L}*|звезд\p{L}*`;
/** Matches "4.5 out of 5", "4,5/5", "4 stars" and "Rating: 4.5". The score is the first group that is set. */
export const RATING_PHRASE = new RegExp(
  String.raw`${SCORE}\s?(?:${STARS})?\s?(?:/|out of|of|von|sur|de|su|van|av|z|из)\s?(?:5|10)(?!\d)|星のうち\s?${SCORE}|${SCORE}[ -]?(?:${STARS})(?!\p{L})|(?:rated|rating|bewertung|note):? ${SCORE}(?![\d.,]* ?%)`,
  'iu',
);
export const RATING_NAME = /(rating|\bstars?|\brate[ds]?)\b/;
/** Matches a class such as `stars-45`, `star-4-5` or `rating4half`. */
export const RATING_CLASS =
  /(?:^|[\s_-])(?:\w*stars?|\w*rating|rated?)(?:[_-]+(?:small|mini|medium|large|value))?[_-]*(\d{1,3})(?:[._-](\d))?([_-]?half)?(?=\s|$)|(?:^|[\s_-])(\d)(?:[._-](\d))?[_-]?stars?(?=\s|$)/i;
export const NUMBER_WORDS = ['zero', 'one', 'two', 'three', 'four', 'five'];
export const RATING_WIDTH = /(?:^|[\s;])(?:width|--[\w-]+):\s*(\d+(?:\.\d+)?)%/;
export const RATING_VARIABLE = /--(?:rating|score|stars|value)[\w-]*:\s*(\d+(?:\.\d+)?)\s*(?:;|$)/;
export const EMPTY_STAR =
  /\b(empty|off|o|outlined?|border|inactive|blank|unfilled|unchecked|gr[ae]y|muted|far|regular)\b/;
export const FULL_STAR = /\b(full|fill|filled|on|active|checked|selected|solid|fas|yellow|gold|orange|amber|warning)\b/;
export const STAR_GLYPHS = /^(?:[★⭐✭☆✩½⯨⯪]\uFE0F?\s*){1,10}/u;
export const SCORE_ATTRIBUTES = [
  'data-rating',
  'data-score',
  'data-stars',
  'data-average-rating',
  'data-rate',
  'aria-valuenow',
];
/** Matches a score at the start of a text. After stars, a whole number is more likely the count of reviews. */
export const BARE_SCORE = /^(\d(?:[.,]\d+)?)(?![\d.,]|\s*\p{L})|^[★⭐☆\s]+(\d[.,]\d\d?)(?!\d)/u;
export const ICON_ATTRIBUTES = ['href', 'xlink:href', 'src', 'data-icon'];
/** Matches the words for screen readers in a bar of stars. */
const BAR_TEXT = /^\s*\d{1,3}(?:\.\d+)?%\s*$/;
const MAX_PARTS = 40;
const MAX_TEXT_LENGTH = 60;

const toNumber = (text: string) => Number(text.replace(',', '.'));
const scoreInPhrase = (text: string) => RATING_PHRASE.exec(text)?.slice(1).find(Boolean);

/** Returns the score that an element shows in words, attributes, a class, a bar or a row of stars. */
export const ratingOf = memoize((element: Element): number | undefined => {
  const parts = [element, ...element.querySelectorAll('*')].slice(0, MAX_PARTS);
  // Where each star has a value of its own, as in a control for voting, none of them is the score.
  const agreed = (read: (part: Element) => number | undefined) => {
    const scores = parts.map(read);
    const distinct = new Set(scores.filter((score) => score !== undefined));
    return scores[0] ?? (distinct.size === 1 ? [...distinct][0] : undefined);
  };
  const text = textOf(element);
  const written = scoreInPhrase(text) ?? BARE_SCORE.exec(text)?.slice(1).find(Boolean);
  const score =
    agreed(statedScoreOf) ??
    (written ? toNumber(written) : undefined) ??
    agreed(scoreInClassOf) ??
    agreed(scoreInStyleOf) ??
    parts.map(countIcons).find((count) => count !== undefined) ??
    countGlyphs(text);
  return score === undefined ? undefined : Math.round(score * 100) / 100;
});

function statedScoreOf(part: Element): number | undefined {
  const attribute = (name: string) => part.getAttribute(name) ?? '';
  const names = part.matches('[itemprop=ratingValue]') ? ['content'] : SCORE_ATTRIBUTES;
  const stated =
    names.map(attribute).find((value) => /^\d+([.,]\d+)?$/.test(value) && toNumber(value) <= 10) ??
    ['aria-label', 'title', 'alt']
      .map(attribute)
      .map((label) => scoreInPhrase(label) ?? /^\d([.,]\d+)?$/.exec(label)?.[0])
      .find(Boolean);
  return stated ? toNumber(stated) : undefined;
}

function scoreInClassOf(part: Element): number | undefined {
  const names = part.getAttribute('class') ?? '';
  const words = nameWords(part).split(' ');
  const spelt = RATING_NAME.test(nameWords(part)) ? NUMBER_WORDS.findIndex((word) => words.includes(word)) : -1;
  if (spelt >= 0) return spelt + (words.includes('half') ? 0.5 : 0);
  const [, after, afterTenths, half, before, beforeTenths] = RATING_CLASS.exec(names) ?? [];
  const [digits, tenths] = [after ?? before, afterTenths ?? beforeTenths ?? (half ? '5' : '0')];
  if (!digits) return;
  // Two digits are tenths of a star, and anything above 50 is a percentage.
  const score = digits.length === 1 ? Number(`${digits}.${tenths}`) : Number(digits) / (Number(digits) > 50 ? 20 : 10);
  return score <= 5 ? score : undefined;
}

function scoreInStyleOf(part: Element): number | undefined {
  const style = part.getAttribute('style') ?? '';
  const [variable, width] = [RATING_VARIABLE.exec(style)?.[1], RATING_WIDTH.exec(style)?.[1]];
  // The track of a bar may have a width too.
  if (variable || !width || part.querySelector('[style*="%"]')) return variable ? Number(variable) : undefined;
  return Number(width) <= 100 ? Number(width) / 20 : undefined;
}

/** Counts the filled icons among an element's children. Icons that do not say which they are give no count. */
function countIcons(row: Element): number | undefined {
  const icons = childrenOf(row).filter(
    (child) => /^([★☆]|star\w*|)$/.test(textOf(child)) && !child.matches('meta, input, path'),
  );
  const wordsOf = (icon: Element) =>
    [icon, ...icon.querySelectorAll('*')]
      .flatMap((part) => [
        part.getAttribute('class'),
        part.getAttribute('fill') === 'none' && part === icon && !icon.querySelector('[fill]') ? 'empty' : '',
        ...ICON_ATTRIBUTES.map((name) => part.getAttribute(name)?.replace(/.*\//, '')),
      ])
      .concat(textOf(icon).replace('☆', 'empty').replace('★', 'star'))
      .join(' ')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[^a-z]+/gi, ' ')
      .toLowerCase();
  // A filled star may be drawn under an outline, which every star of the row has.
  const fillOf = (icon: Element) =>
    childrenOf(icon).find(
      (layer, _, { length }) => length === 2 && /\bstar\b/.test(wordsOf(layer)) && !EMPTY_STAR.test(wordsOf(layer)),
    );
  const all = icons.map((icon) =>
    wordsOf((EMPTY_STAR.test(wordsOf(icon)) && !EMPTY_STAR.test(nameWords(icon)) && fillOf(icon)) || icon),
  );
  const isRow = all.length === 5 || (all.length > 0 && all.length < 5 && all.every((words) => /\bstar\b/.test(words)));
  if (!isRow || icons.some((icon) => icon.childElementCount > 2)) return;
  const whole = all.filter((words) => !/\bhalf\b/.test(words));
  const [empty, full] = [EMPTY_STAR, FULL_STAR].map(
    (pattern) => whole.filter((words) => pattern.test(words)).length,
  ) as [number, number];
  const isAlike = new Set(icons.map((icon) => icon.outerHTML)).size === 1;
  const isMarked = (count: number) => count > 0 && count < whole.length;
  const filled = isMarked(full)
    ? full
    : empty
      ? whole.length - empty
      : isAlike || full || whole.length < all.length
        ? whole.length
        : undefined;
  return filled === undefined ? undefined : filled + (all.length - whole.length) / 2;
}

function countGlyphs(text: string): number | undefined {
  const glyphs = STAR_GLYPHS.exec(text)?.[0];
  return glyphs ? (glyphs.match(/[★⭐✭]/gu)?.length ?? 0) + (/[½⯨⯪]/u.test(glyphs) ? 0.5 : 0) : undefined;
}

/** A quick test that spares most elements the rendering of their text. */
const mayBeRating = memoize((element: Element) => {
  const text = element.textContent?.trim();
  return (
    !text ||
    BAR_TEXT.test(text) ||
    /[★⭐✭☆✩]|star/.test(text) ||
    RATING_PHRASE.test(text.slice(0, 4 * MAX_TEXT_LENGTH).replace(/\s+/g, ' '))
  );
});

/** Returns the rating that an element draws or is a part of. A bare number and a count of reviews are no part of one. */
export const ratingAround = memoize((element: Element): Element | undefined => {
  const isDrawn = (each: Element) => {
    if (each.getElementsByTagName('*').length > MAX_PARTS || !mayBeRating(each)) return false;
    const text = textOf(each);
    const rest = text
      .replace(STAR_GLYPHS, '')
      .replace(/star\w*/g, '')
      .trim();
    return (
      !rest ||
      (BAR_TEXT.test(rest) && !!(each.closest('[style*="%"]') ?? each.querySelector('[style*="%"]'))) ||
      (text.length < MAX_TEXT_LENGTH && (STAR_GLYPHS.test(text) ? /^[\d\s.,()]*$/.test(rest) : isPhrase(each, text)))
    );
  };
  const around: Element[] = [];
  for (const each of selfAndAncestors(element.closest('svg') ?? element).slice(0, 4)) {
    if (!isDrawn(each)) break;
    around.push(each);
  }
  const rated = around.filter((each) => isCalledRating(each) && ratingOf(each) !== undefined);
  // One star of a row has a rating of its own, so the row is preferred. Further wrappers add nothing.
  const outer = rated.at(-1);
  return outer && (rated.find((each) => ratingOf(each) === ratingOf(outer) && each.childElementCount > 0) ?? outer);
});

const isPhrase = (element: Element, text: string) =>
  !!scoreInPhrase(text) &&
  text
    .replace(RATING_PHRASE, '')
    .replace(new RegExp(`${STARS}|rat(ed|ing)|out of`, 'giu'), '')
    .replace(/\P{L}/gu, '') === '' &&
  (new RegExp(STARS, 'iu').test(text) ||
    selfAndAncestors(element)
      .slice(0, 3)
      .some((each) => RATING_NAME.test(nameWords(each))));

function isCalledRating(element: Element): boolean {
  const [text, children] = [textOf(element), childrenOf(element)];
  const isStar = (child: Element) =>
    /star/i.test(child.outerHTML.slice(0, 300)) && !textOf(child).replace(/star\w*|★|☆/, '');
  const label = ['aria-label', 'title', 'alt'].map((name) => element.getAttribute(name) ?? '').join(' ');
  // A lone star is a button for favourites, or an ornament.
  const isLoneStar =
    !children.length &&
    text.length < 2 &&
    !/rating/.test(nameWords(element)) &&
    scoreInClassOf(element) === undefined &&
    !scoreInPhrase(label);
  if (isLoneStar) return false;
  return (
    RATING_NAME.test(nameWords(element)) ||
    /^[★⭐✭☆✩]{2}/u.test(text.replace(/\s|\uFE0F/g, '')) ||
    (!!scoreInPhrase(`${label} ${text}`) && new RegExp(`${STARS}|rat(ed|ing)`, 'iu').test(`${label} ${text}`)) ||
    (children.length > 1 && children.every(isStar))
  );
}
