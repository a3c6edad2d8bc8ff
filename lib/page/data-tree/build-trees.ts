import { SourceError } from '../../core/base/errors';
import { DataNode } from '../dom/json-path';
import { withZippedRows } from '../dom/zipped-rows';
import type { ParsedSource } from '../formats/source';
import { cssString } from '../select/css-syntax';
import { select } from '../select/select';
import { xpathString } from '../select/xpath';
import { parseEmbeddedJson } from '../values/match';
import type { DataBranch } from './branch';
import { buildJsonTree } from './json-tree';
import { buildXmlTree } from './xml-tree';

const ASSIGNED = /^\s*(?:(?:var|let|const) )?([\w$.[\]"']{2,60})\s*=\s*[[{]/;

/** Returns the trees of pickable values in a source. An HTML page has one tree for each piece of embedded JSON. */
export function buildDataTrees(source: ParsedSource): DataBranch[] {
  if (source instanceof DataNode) {
    const { columnOrder = [], value } = source;
    const tree = buildJsonTree([withZippedRows(value)], '$', [], 'data');
    return [
      {
        ...tree,
        children: tree.children.toSorted((a, b) => columnOrder.indexOf(a.label) - columnOrder.indexOf(b.label)),
      },
    ];
  }
  const root = source.documentElement;
  if (source.contentType !== 'text/html') return [buildXmlTree([root], `/${root.nodeName}`, [], root.nodeName)];
  return Array.from(findJsonElements(source)).flatMap(([selector, label]) => {
    try {
      return buildJsonTree(
        select(source, selector).map((holder) => withZippedRows(parseEmbeddedJson(holder).value)),
        `${selector} $`,
        [],
        label,
      );
    } catch (error) {
      if (error instanceof SourceError) return [];
      throw error;
    }
  });
}

/** Returns the selectors of the elements that may hold JSON, each mapped to a label for the tree. */
export function findJsonElements(document: Document): Map<string, string> {
  const found = [...document.querySelectorAll('script:not([src]), [data-page^="{"]')].flatMap(
    (each): [string, string][] => {
      if (each.localName !== 'script') return [['//*[starts-with(@data-page, "{")]/@data-page', 'data-page']];
      const [type, text] = [each.getAttribute('type') ?? '', each.textContent ?? ''];
      const variable = ASSIGNED.exec(text.slice(0, 200))?.[1];
      if (variable)
        return [[`//script[contains(substring(normalize-space(), 1, 80), ${xpathString(variable)})][1]`, variable]];
      if (!/json/i.test(type)) return [];
      return [
        each.id ? [`script#${CSS.escape(each.id)}`, each.id] : [`script[type=${cssString(type)}]:not([id])`, type],
      ];
    },
  );
  return new Map(found);
}
