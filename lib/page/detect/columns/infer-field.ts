import { sample } from '../../../core/base/collections';
import { shorten } from '../../../core/base/text';
import type { Field } from '../../../core/recipe/schema';
import { anchorOf } from '../../dom/link';
import { isStruckOut } from '../../dom/strikethrough';
import { fullTextOf, priceTextOf, textOf, titlesAround } from '../../dom/text';
import type { QueryRoot } from '../../dom/traversal';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { selectElements } from '../../select/select';
import { excludeHiddenMatches } from '../../selector-gen/exclude-hidden';
import { fieldSelector } from '../../selector-gen/field-selector';
import { hasImageUrl, isPicture } from '../../values/image';
import { suggestColumnName } from './column-name';

const BESIDE_HEADING = 'h1 ~ :kind(money)';

/** The column that a click on a value makes: how to find it in each root, what to read, and what to call it. */
export function inferField(target: Element | Text, root: QueryRoot, roots: QueryRoot[]): Field & { selector: string } {
  const element = elementOf(target);
  const { label, ...found } = fieldSelector(target, root, roots);
  const selector =
    target === element && !label
      ? excludeHiddenMatches(preferStableWrapper(found.selector, element, root, roots), element, sample(roots, 200))
      : found.selector;
  const read = inferRead(
    element,
    sample(roots, 200).flatMap((each) => selectElements(each, selector)),
  );
  const name = read === 'image' || read === 'link' ? read : suggestColumnName(element, root, label);
  return { name: found.all && name === 'tag' ? 'tags' : shorten(name, 40), ...found, selector, ...(read && { read }) };
}

/**
 * A heading is steadier than the link in it, which an item that cannot be opened lacks. So is a price's wrapper, which
 * holds the new and the old price only during a sale.
 */
function preferStableWrapper(selector: string, element: Element, root: QueryRoot, roots: QueryRoot[]): string {
  const read = isPrice(element) ? priceTextOf : textOf;
  const holdsOld = (each: Element) =>
    read === priceTextOf &&
    each !== root &&
    priceTextOf(each) === priceTextOf(element) &&
    textOf(each) !== priceTextOf(each);
  const heading = selfAndAncestors(element, root).slice(1, 6).find(holdsOld) ?? element.parentElement;
  // A sale changes a price's colour, and on such a page its colour is all the name that it has.
  const [beside] =
    root instanceof Document && read === priceTextOf && !/price|preis|prix|amount|cost|\/\//i.test(selector)
      ? selectElements(root, BESIDE_HEADING)
      : [];
  if (beside?.contains(element) && priceTextOf(beside) === priceTextOf(element)) return BESIDE_HEADING;
  if (!(element.matches('a') || isPrice(element)) || !heading || heading === root || !root.contains(heading))
    return selector;
  if (read(heading) !== read(element) || !read(element)) return selector;
  const wider = fieldSelector(heading, root, roots).selector;
  const texts = sample(roots, 200).map((each) =>
    [selector, wider].map((css) => selectElements(each, css).slice(0, 1).map(read)[0]),
  );
  const isTwo = (text = '') => read === priceTextOf && /\d\s?\p{Sc}\s?\d/u.test(text);
  const agrees = texts.every(([mine, theirs]) => (mine ? mine === theirs : !isTwo(theirs)));
  return agrees &&
    (holdsOld(heading) || /^h\d$/.test(heading.localName) || texts.some(([mine, theirs]) => !mine && theirs))
    ? wider
    : selector;
}

const isPrice = (element: Element) => kindOf(textOf(element)) === 'money' && !isStruckOut(element);

function inferRead(element: Element, matches: Element[]): string | undefined {
  if (!textOf(element) || element.matches('img, picture, video')) {
    if ((isPicture(element) || element.querySelector('img')) && hasImageUrl(element)) return 'image';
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
