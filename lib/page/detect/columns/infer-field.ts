import { sample } from '../../../core/base/collections';
import { shorten } from '../../../core/base/text';
import type { Field } from '../../../core/recipe/schema';
import { anchorOf } from '../../dom/link';
import { isStruckOut } from '../../dom/strikethrough';
import { fullTextOf, textOf, titlesAround, visibleTextOf } from '../../dom/text';
import type { QueryRoot } from '../../dom/traversal';
import { elementOf } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { selectElements } from '../../select/select';
import { excludeHiddenMatches } from '../../selector-gen/exclude-hidden';
import { fieldSelector } from '../../selector-gen/field-selector';
import { ownTextSelector } from '../../selector-gen/own-text';
import { hasImageUrl, isPicture } from '../../values/image';
import { suggestColumnName } from './column-name';
import { inferShopField } from './shop-field';

/** Returns the field for a clicked value: its selector within each root, its `read` and its name. */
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
  const shopField = read !== 'link' && inferShopField(target, { name, selector }, root, roots);
  if (shopField) return shopField;
  const ownText = !read && !found.all && ownTextSelector(selector, sample(roots, 200));
  return {
    name: found.all && name === 'tag' ? 'tags' : shorten(name, 40),
    ...found,
    selector: ownText || selector,
    ...(read && { read }),
    // A label's colon may stand outside it, as in "<b>Size</b>: M".
    ...(target instanceof Text && /^\s*:/.test(target.data) && { clean: [{ do: 'after', text: ':' }] }),
  };
}

/** Returns the selector of a link's wrapper where that is more reliable, as an item that cannot be opened has no link. */
function preferStableWrapper(selector: string, element: Element, root: QueryRoot, roots: QueryRoot[]): string {
  const wrapper = element.parentElement;
  if (!element.matches('a') || !wrapper || wrapper === root || !root.contains(wrapper)) return selector;
  if (textOf(wrapper) !== textOf(element) || !textOf(element)) return selector;
  const wider = fieldSelector(wrapper, root, roots).selector;
  const texts = sample(roots, 200).map((each) =>
    [selector, wider].map((css) => selectElements(each, css).slice(0, 1).map(textOf)[0]),
  );
  const agrees = texts.every(([mine, theirs]) => !mine || mine === theirs);
  return agrees && (/^h\d$/.test(wrapper.localName) || texts.some(([mine, theirs]) => !mine && theirs))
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
    // A colour or a status may have no text, so its value is in whichever of its class and style varies.
    const varying = ['class', 'style'].find((name) => new Set(matches.map((each) => each.getAttribute(name))).size > 1);
    return varying ? `@${varying}` : anchorOf(element) ? 'link' : undefined;
  }
  if (isPrice(element)) return 'price';
  // A site that repeats titles in a `title` attribute truncates long ones, even if none on this page is long enough.
  const mayBeTruncated = (each: Element) =>
    fullTextOf(each) !== visibleTextOf(each) || titlesAround(each).includes(textOf(each));
  return matches.some(mayBeTruncated) ? 'full-text' : undefined;
}
