import { sample } from '../../core/base/collections';
import { childrenOf } from '../dom/traversal';
import { collapseWhitespace } from '../dom/whitespace';
import { type DataBranch, MAX_BRANCH_CHILDREN, MAX_MERGED_ITEMS, MAX_SAMPLE_VALUES, MAX_TREE_DEPTH } from './branch';

/** A feed with one entry is still a list. */
const ENTRIES = /^\/(rss\/channel\/item|rdf:RDF\/item|(\w+:)?feed\/(\w+:)?entry)$/;

/** Merges all the `elements` at a path into a branch. */
export function buildXmlTree(elements: Element[], path: string, keys: string[], label: string): DataBranch {
  const some = sample(elements, MAX_MERGED_ITEMS);
  const attributes = some.flatMap((element) => [...element.attributes].filter(({ name }) => !/^xmlns(:|$)/.test(name)));
  const inner = keys.length < MAX_TREE_DEPTH ? some.flatMap(childrenOf) : [];
  const texts = some.flatMap((element) => (isText(element) && collapseWhitespace(element.textContent ?? '')) || []);
  const children = [
    ...Array.from(
      Map.groupBy(attributes, ({ name }) => name),
      ([name, each]): DataBranch => {
        const values = each.slice(0, MAX_SAMPLE_VALUES).map(({ value }) => value);
        const place = { path: `${path}/@${name}`, label: `@${name}`, keys: [...keys, name] };
        return { ...place, isRepeated: false, count: each.length, values, isValue: true, children: [] };
      },
    ),
    ...Array.from(Map.groupBy(inner, stepTo), ([step, each]) => {
      const name = step.replace(/\[.*?(?:'(\w+)')?\]$/, (_, rel) => (rel === 'alternate' ? '' : ` ${rel}`));
      return buildXmlTree(each, `${path}/${step}`, [...keys, name], name);
    }),
  ].slice(0, MAX_BRANCH_CHILDREN);
  const isRepeated = ENTRIES.test(path) || new Set(elements.map((each) => each.parentNode)).size < elements.length;
  const isValue = texts.length > 0 || !children.length;
  return {
    path,
    label,
    keys,
    isRepeated,
    count: elements.length,
    values: texts.slice(0, MAX_SAMPLE_VALUES),
    isValue,
    children,
  };
}

const isText = (element: Element) =>
  !element.firstElementChild ||
  element.getAttribute('type') === 'xhtml' ||
  [...element.childNodes].some((node) => node instanceof Text && node.data.trim());

/**
 * Returns the XPath step to an element. Atom links are told apart by `rel`, because the page's link need not come
 * first.
 */
function stepTo(element: Element): string {
  const { nodeName, localName } = element;
  const rel = element.getAttribute('rel') ?? 'alternate';
  if (localName !== 'link' || !element.hasAttribute('href') || !/^\w+$/.test(rel)) return nodeName;
  return `${nodeName}[${rel === 'alternate' ? 'not(@rel) or ' : ''}@rel='${rel}']`;
}
