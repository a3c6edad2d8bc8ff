import { imageOf, isPicture } from '../extract/image';
import { anchorOf } from '../extract/link';
import { isStruckOut } from '../extract/struck';
import { fullTextOf, priceOf, textOf, tidy, titlesAround } from '../extract/text';
import type { Field } from '../recipe/schema';
import { type Kind, kindOf } from '../select/kinds';
import { type Root, selectElements } from '../select/select';
import { elementOf, lineage, sample } from '../select/tree';
import { fieldSelector } from '../select/write/field-selector';
import { wordsOf } from '../select/write/names';
import { shownOnly } from '../select/write/shown-only';
import { shorten } from '../words';
import { titleOf } from './title';

const KIND_NAMES: Record<Kind, string> = {
  money: 'price',
  date: 'date',
  email: 'email',
  phone: 'phone',
  percent: 'percent',
  employment: 'contract',
  number: 'number',
  words: 'text',
};
const KNOWN_WORDS =
  /\b(price|salary|rating|author|brand|company|seller|category|location|address|region|city|date|description|summary|excerpt|stock|availability|sku|reviews|comments|score|rank|badge|tags?|title|name)\b/g;
const FILLER_WORDS =
  /\b(item|card|product|js|wrap\w*|inner|outer|content|container|text|link|value|list|info|meta|body|details?|\w{1,2})\b/g;

/** The column that a click on a value makes: how to find it in each root, what to read, and what to call it. */
export function columnFor(target: Element | Text, root: Root, roots: Root[]): Field {
  const element = elementOf(target);
  const { label, ...found } = fieldSelector(target, root, roots);
  const selector =
    target === element && !label
      ? shownOnly(steadier(found.selector, element, root, roots), element, sample(roots, 200))
      : found.selector;
  const read = readFor(
    element,
    sample(roots, 200).flatMap((each) => selectElements(each, selector)),
  );
  const name = read === 'image' || read === 'link' ? read : (label ?? headerOf(element) ?? nameFor(element, root));
  return { name: shorten(name, 40), ...found, selector, ...(read && { read }) };
}

/**
 * A heading is steadier than the link in it, which an item that cannot be opened lacks. So is a price's wrapper, which
 * holds the new and the old price only during a sale.
 */
function steadier(selector: string, element: Element, root: Root, roots: Root[]): string {
  const heading = element.parentElement;
  const read = isPrice(element) ? priceOf : textOf;
  if (!(element.matches('a') || isPrice(element)) || !heading || heading === root || !root.contains(heading))
    return selector;
  if (read(heading) !== read(element) || !read(element)) return selector;
  const wider = fieldSelector(heading, root, roots).selector;
  const texts = sample(roots, 200).map((each) =>
    [selector, wider].map((css) => selectElements(each, css).slice(0, 1).map(read)[0]),
  );
  const agrees = texts.every(([mine, theirs]) => !mine || mine === theirs);
  return agrees && (/^h\d$/.test(heading.localName) || texts.some(([mine, theirs]) => !mine && theirs))
    ? wider
    : selector;
}

const isPrice = (element: Element) => kindOf(textOf(element)) === 'money' && !isStruckOut(element);

function readFor(element: Element, matches: Element[]): string | undefined {
  if (!textOf(element) || element.matches('img, picture, video')) {
    if ((isPicture(element) || element.querySelector('img')) && imageOf(element, element.baseURI)) return 'image';
    const attribute = ['aria-label', 'title', 'content', 'datetime', 'value'].find((name) =>
      element.getAttribute(name),
    );
    if (element.matches('a[href]')) return 'link';
    if (attribute) return `@${attribute}`;
    // A rating drawn in stars is told by its class or its width.
    const varying = ['class', 'style'].find((name) => new Set(matches.map((each) => each.getAttribute(name))).size > 1);
    return varying ? `@${varying}` : anchorOf(element) ? 'link' : undefined;
  }
  if (isPrice(element)) return 'price';
  // A site that repeats its titles in an attribute is one that cuts long ones short, if not on this page then later.
  const mayBeCut = (each: Element) => fullTextOf(each) !== textOf(each) || titlesAround(each).includes(textOf(each));
  return matches.some(mayBeCut) ? 'full-text' : undefined;
}

/** The heading of a table's column. */
function headerOf(element: Element): string | undefined {
  const cell = element.closest('td, th');
  const head = cell
    ?.closest('table')
    ?.querySelector(':scope > thead > tr, :scope > tbody > tr:first-child:not(:has(td))');
  if (!(cell instanceof HTMLTableCellElement) || head?.children.length !== cell.parentElement?.children.length) return;
  const header = head?.children[cell.cellIndex];
  return (header && header !== cell && tidy(textOf(header))) || undefined;
}

function nameFor(element: Element, root: Root): string {
  const text = textOf(element);
  const kind = kindOf(text);
  const line = root instanceof Element && !root.contains(element) ? [element] : lineage(element, root);
  const words = line
    .slice(0, 3)
    .filter((each) => textOf(each).length <= 2 * text.length + 10)
    .flatMap(wordsOf);
  const known = words.map((each) => each.match(KNOWN_WORDS) ?? []).find((found) => found.length);
  const word = known?.findLast((each) => !/title|name/.test(each)) ?? known?.at(-1);
  if (kind === 'money')
    return isStruckOut(element)
      ? 'old price'
      : word === 'salary' ||
          /\dk\b|year|hour/i.test(text) ||
          (root instanceof Element && /job|vacanc/i.test(root.className))
        ? 'salary'
        : 'price';
  const title = root instanceof Element ? titleOf(root) : root.querySelector('h1');
  const isTitle = title && (title.contains(element) || element.contains(title));
  if (isTitle && (element.closest('h1, h2, h3, h4, h5, h6') || (!word && element.closest('a')))) return 'title';
  if (word && !(/tag|badge/.test(word) && kind !== 'words')) return word;
  if (element.closest('time') || (kind !== 'words' && kind !== 'number'))
    return KIND_NAMES[element.closest('time') ? 'date' : kind];
  const caption = /^([\p{L} ]{2,25}):|^[\d.,]+\s?(\p{L}[\p{L}²]+)$/u.exec(text);
  const own = words.map((each) => each.replace(FILLER_WORDS, '').trim().split(/\s+/).slice(-2).join(' ')).find(Boolean);
  return (
    (caption?.[1] ?? caption?.[2])?.toLowerCase() ??
    own ??
    (isTitle || element.closest('h2, h3, h4') ? 'title' : text.length > 80 ? 'description' : KIND_NAMES[kind])
  );
}
