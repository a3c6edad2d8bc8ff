import { sample } from '../../../core/base/collections';
import { textOf } from '../../dom/text';
import { selectElements } from '../../select/select';
import { cheapest } from '../../selector-gen/costs';
import { candidateSelectors } from '../../selector-gen/paths';
import { areDistinctRecords } from './grouped-items';
import { repeatsAround } from './repeats';

interface InnerList {
  /** The selector of the inner items, relative to an outer item. */
  selector: string;
  item: Element;
  items: Element[];
  /**
   * True if the outer items only group the inner ones, as a menu's sections do its dishes. Otherwise the inner items
   * are parts of one record.
   */
  grouped: boolean;
}

/** Returns the list that surrounds an element inside one item of an outer list. */
export function findInnerList(element: Element, root: Element, roots: Element[]): InnerList | undefined {
  const inside = repeatsAround(element).filter(({ item }) => item !== root && root.contains(item));
  const repeat = inside.find(({ meanParts }) => meanParts >= 2) ?? inside[0];
  if (!repeat) return;
  const wanted = new Set(repeat.items);
  const some = sample(roots, 20);
  const counts = some.map((each) => repeat.items.filter((item) => each.contains(item)).length);
  const fits = (css: string) =>
    some.every((each, i) => {
      const found = selectElements(each, css);
      return found.length === counts[i] && found.every((item) => wanted.has(item));
    });
  const selector = cheapest(candidateSelectors(repeat.item, root), 40).find(({ css }) => fits(css))?.css;
  if (!selector) return;

  const items = roots.flatMap((each) => selectElements(each, selector));
  const length = (elements: Element[]) => elements.reduce((sum, each) => sum + textOf(each).length, 0);
  const share = length(some.flatMap((each) => selectElements(each, selector))) / length(some);
  return { selector, item: repeat.item, items, grouped: areDistinctRecords(items) && share > 0.6 };
}
