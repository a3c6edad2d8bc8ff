import { sample } from '../../core/base/collections';
import { selfAndAncestors } from '../dom/traversal';
import { select } from '../select/select';
import { xpathString } from '../select/xpath';

/** Returns a selector that gives each item the heading of its own group, as "Starters" heads some dishes of a menu. */
export function groupHeadingSelector(heading: Element, items: Element[]): string | undefined {
  const item = items.find((each) => heading.compareDocumentPosition(each) === Node.DOCUMENT_POSITION_FOLLOWING);
  const up = item ? selfAndAncestors(item).findIndex((each) => each.parentElement?.contains(heading)) : -1;
  const parent = item && selfAndAncestors(item)[up]?.parentElement;
  const block = selfAndAncestors(heading, parent).at(-1);
  if (!item || !block || items.some((each) => block.contains(each))) return;

  const named = (element: Element) => {
    const classes = element.getAttribute('class');
    return element.localName.replace(/^.*:.*$/, '*') + (classes ? `[@class=${xpathString(classes)}]` : '');
  };
  const from = up ? `./ancestor::*[${up}]` : '.';
  const inner = block === heading ? '' : `/descendant::${named(heading)}[1]`;
  const selector = `${from}/preceding-sibling::${named(block)}${inner && `[.${inner}]`}[1]${inner}`;
  const found = sample(items, 60).flatMap((each) => select(each, selector));
  const inItem = (node: Node) => items.some((each) => each.contains(node));
  return select(item, selector)[0] === heading && new Set(found).size > 1 && !found.some(inItem) ? selector : undefined;
}
