import { sample } from '../../core/base/collections';
import { tidy } from '../dom/text';
import { childrenOf } from '../dom/tree';
import { type Branch, DEEPEST, ITEMS_MERGED, MOST_CHILDREN, VALUES_KEPT } from './branch';

/** A feed with one entry is still a list. */
const ENTRIES = /^\/(rss\/channel\/item|rdf:RDF\/item|(\w+:)?feed\/(\w+:)?entry)$/;

/** `elements` are all that stand at the path. */
export function xmlTree(elements: Element[], path: string, keys: string[], label: string): Branch {
  const some = sample(elements, ITEMS_MERGED);
  const attributes = some.flatMap((element) => [...element.attributes].filter(({ name }) => !/^xmlns(:|$)/.test(name)));
  const inner = keys.length < DEEPEST ? some.flatMap(childrenOf) : [];
  const texts = some.flatMap((element) => (isText(element) && tidy(element.textContent ?? '')) || []);
  const children = [
    ...Array.from(
      Map.groupBy(attributes, ({ name }) => name),
      ([name, each]): Branch => {
        const values = each.slice(0, VALUES_KEPT).map(({ value }) => value);
        const place = { path: `${path}/@${name}`, label: `@${name}`, keys: [...keys, name] };
        return { ...place, many: false, count: each.length, values, isValue: true, children: [] };
      },
    ),
    ...Array.from(Map.groupBy(inner, stepTo), ([step, each]) => {
      const name = step.replace(/\[.*?(?:'(\w+)')?\]$/, (_, rel) => (rel === 'alternate' ? '' : ` ${rel}`));
      return xmlTree(each, `${path}/${step}`, [...keys, name], name);
    }),
  ].slice(0, MOST_CHILDREN);
  const many = ENTRIES.test(path) || new Set(elements.map((each) => each.parentNode)).size < elements.length;
  const isValue = texts.length > 0 || !children.length;
  return { path, label, keys, many, count: elements.length, values: texts.slice(0, VALUES_KEPT), isValue, children };
}

const isText = (element: Element) =>
  !element.firstElementChild ||
  element.getAttribute('type') === 'xhtml' ||
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

/** An Atom entry has several links, and the one to its page need not come first. */
function stepTo(element: Element): string {
  const { nodeName, localName } = element;
  const rel = element.getAttribute('rel') ?? 'alternate';
  if (localName !== 'link' || !element.hasAttribute('href') || !/^\w+$/.test(rel)) return nodeName;
  return `${nodeName}[${rel === 'alternate' ? 'not(@rel) or ' : ''}@rel='${rel}']`;
}
