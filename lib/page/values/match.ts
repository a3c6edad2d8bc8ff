import { SourceFault } from '../../core/base/source-fault';
import { splitPath } from '../../core/recipe/format';
import { Datum } from '../dom/json-path';
import { remembered } from '../dom/memory';
import type { Root } from '../dom/tree';
import { jsonWithin, openJson } from '../formats/json';
import { select, selectData } from '../select/select';

export type Match = Node | Datum;

/** The matches of any selector: nodes, or for a JSONPath, values. */
export function matchesOf(root: Root | Datum, selector: string, nextItem?: Element): Match[] {
  const split = splitPath(selector);
  if (!split) return root instanceof Datum ? [] : select(root, selector, nextItem);
  const data =
    root instanceof Datum ? [root] : split.holder ? select(root, split.holder, nextItem).map(embeddedIn) : [];
  return data.flatMap((datum) => selectData(datum, split.path));
}

export const embeddedIn = remembered((holder: Node): Datum => {
  if (!holder.textContent?.trim()) throw new SourceFault('The data in the page is empty');
  return new Datum(openJson(jsonWithin(holder.textContent), 'The data in the page'));
});
