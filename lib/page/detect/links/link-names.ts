// This file decides whether links show their items' names. A name differs between items, while a command such as
// "Delete" is the same for all, perhaps with the name appended.

import { shareOf } from '../../../core/base/collections';
import { pathOf } from '../../../core/url/address';
import { PLACEHOLDER_BASE_URL } from '../../dom/link';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { labelOfControl, looksSignedIn } from '../../values/account-action';
import { imageUrlOf } from '../../values/image';
import { contentPartsOf, hasOwnText } from '../signals/content-parts';

const MIN_DISTINCT_SHARE = 0.6;
/** Fewer distinct labels than this may just be the states of a toggle. */
const MIN_DISTINCT_NAMES = 5;
/**
 * A word in this share of the labels is shared wording. The share is below half because a toggle has two such words.
 */
const COMMON_WORD_SHARE = 0.3;
const MIN_WORDINGS = 4;
const MIN_POST_LENGTH = 80;
const HEADINGS = 'h1, h2, h3, h4, h5, h6';
/** Chinese, Japanese and Korean words are not reliably spaced, so each of their characters counts as a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])[\p{L}\p{M}\p{N}])+/gu;

/** A link, and the item that it is in. */
export interface LinkInItem {
  item: Element;
  link: Element;
  url: string;
}

export const splitWords = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];
export const countDistinct = (values: unknown[]) => new Set(values.filter(Boolean)).size;
export const isHeadingLink = ({ link }: Pick<LinkInItem, 'link'>) =>
  !!link.closest(HEADINGS) || !!link.querySelector(HEADINGS);

const comesFirst = ({ link, item }: LinkInItem) =>
  link.contains(item) ||
  [contentPartsOf(item, 1)[0], contentPartsOf(item, 8).find(hasOwnText)].some((part) => part && link.contains(part));

export function areItemNames(links: LinkInItem[]): boolean {
  const areVaried = (values: unknown[]) => countDistinct(values) > Math.max(1, MIN_DISTINCT_SHARE * links.length);
  const holdsForMost = (test: (each: LinkInItem) => unknown) => shareOf(links, test) > 0.8;
  const labels = links.map(({ link }) => labelOfControl(link));
  if (links.every(isHeadingLink) && (countDistinct(labels) > 1 || (links.length === 1 && labels[0]))) return true;
  const pictures = links.map(({ link }) => imageUrlOf(link, PLACEHOLDER_BASE_URL));
  if (areVaried(pictures) && (countDistinct(pictures) >= MIN_DISTINCT_NAMES || links.every(comesFirst))) return true;
  if (holdsForMost(isDate) || holdsForMost(coversItem)) return true;
  if (!areVaried(labels)) return false;
  if (holdsForMost(({ link }) => kindOf(textOf(link)) === 'money')) return false;

  const words = labels.map(splitWords);
  const occurrences = Map.groupBy(
    words.flatMap((each) => [...new Set(each)]),
    String,
  );
  const isCommon = (word: string) =>
    /\p{L}/u.test(word) && (occurrences.get(word)?.length ?? 0) >= Math.max(2, COMMON_WORD_SHARE * links.length);
  const lettersOf = (all: string[]) => all.filter((word) => !/\d/.test(word)).join('');
  const beside = links.map(wordsBeside);
  /** True if the item also shows each of the label's shared words, so that the label may just repeat the title. */
  const mayRepeatTitle = (i: number) => !!words[i]?.every((word) => !isCommon(word) || beside[i]?.has(word));
  // An icon's label is a command, even if it includes the item's name.
  if (!holdsForMost(({ link }) => textOf(link)))
    return links.every(({ link }, i) => !link.firstElementChild && mayRepeatTitle(i));
  // A short number may be a vote count, so a code must appear in the address or be longer.
  if (holdsForMost(isCode))
    return holdsForMost(hasItsNumber) || holdsForMost(({ link }) => /\p{L}{2}|(\d\D?){5}/u.test(textOf(link)));
  if (holdsForMost(comesFirst))
    return (
      areVaried(words.map(lettersOf)) ||
      holdsForMost(hasItsNumber) ||
      holdsForMost(({ link }) => /^\D+\d{3,}\W*$/.test(textOf(link)))
    );
  // Removing shared words and the item's other words leaves nothing of a command such as "Delete Alder".
  const own = words.map((label, i) =>
    lettersOf(mayRepeatTitle(i) ? label : label.filter((word) => !isCommon(word) && !beside[i]?.has(word))),
  );
  if (areFormulaicTitles(links, words, beside)) return true;
  const isDated = holdsForMost(({ link }) => kindOf(labelOfControl(link)) === 'date');
  return (
    !isDated && areVaried(own) && (countDistinct(own) >= MIN_DISTINCT_NAMES || words.every(({ length }) => length > 3))
  );
}

/**
 * True for titles that follow a pattern, such as "Amend section 12 on parking". Unlike a command, such a title is its
 * item's main text, has several wordings, and names nothing else that the item shows.
 */
function areFormulaicTitles(links: LinkInItem[], words: string[][], beside: Set<string>[]): boolean {
  const wordings = words.map((label) => label.filter((word) => !/\d/.test(word)).join(' '));
  const isTitle = ({ link, item }: LinkInItem, label: string[] = [], others = new Set<string>()) =>
    label.length > 3 &&
    !label.some((word) => word.length > 2 && others.has(word)) &&
    contentPartsOf(item, 20).every((part) => part.contains(link) || textOf(part).length <= textOf(link).length);
  return (
    countDistinct(wordings) >= MIN_WORDINGS &&
    links.filter((each, i) => isTitle(each, words[i], beside[i])).length > 0.8 * links.length &&
    !looksSignedIn((links[0] as LinkInItem).link.ownerDocument)
  );
}

/** True if the link is just a post's date, which is its usual permalink. "Renew until 3 March" does not count. */
function isDate({ link, item, url }: LinkInItem): boolean {
  if (!url.includes('#') && textOf(item).length < MIN_POST_LENGTH) return false;
  const time = link.querySelector('time');
  const text = textOf(link);
  const rest = time ? text.replace(textOf(time), '') : kindOf(text) === 'date' ? /^\D*/.exec(text)?.[0] : undefined;
  return rest !== undefined && splitWords(rest).length < 2;
}

/** True for an empty link that a style sheet stretches over its card. */
const coversItem = ({ link }: LinkInItem) =>
  !link.hasChildNodes() && /\b(stretched|overlay|inset)\b/.test(nameWords(link));

/** True for a single word with a digit in it, such as "INV-7" or "#1042", but not "12 likes". */
const isCode = ({ link }: LinkInItem) => /^(?=.*\d)[\x21-\x7e]+$/.test(textOf(link));

function hasItsNumber({ link, url }: LinkInItem): boolean {
  const numbers = (text: string) => Array.from(text.matchAll(/\d+/g), ([digits]) => Number(digits));
  return numbers(textOf(link)).some((n) => numbers(pathOf(url)).includes(n));
}

/** Returns the item's words outside this link and outside other links to the same page. */
export function wordsBeside({ link, item }: LinkInItem): Set<string> {
  const isApart = (part: Element) =>
    !part.contains(link) && part.closest('a[href]')?.getAttribute('href') !== link.getAttribute('href');
  // E-mail addresses and summaries are skipped, because they often repeat the title's words.
  const texts = contentPartsOf(item, 20)
    .filter(isApart)
    .map(textOf)
    .filter((text) => text.length < 100 && !text.includes('@'));
  return new Set(texts.flatMap(splitWords));
}
