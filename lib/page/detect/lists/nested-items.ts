import { sample, shareOf } from '../../../core/base/collections';
import { selfAndAncestors } from '../../dom/traversal';
import { COST, cheapest } from '../../selector-gen/costs';
import { templateKeysOf } from '../../selector-gen/template-keys';
import { areNested } from '../../selector-gen/value-selector';
import { hasOwnText, visibleChildren } from '../signals/content-parts';
import { mostTypical } from '../signals/similarity';

const MAX_SAMPLED_ITEMS = 30;
const MAX_OWN_PARTS = 12;
/** Items at all levels must share this much of their markup, or the upper ones are headings or the lower ones details. */
const MIN_SHARED_PARTS = { best: 0.7, most: 0.5 };
const MIN_ALIKE_SHARE = 0.7;

/** Returns the items of every level, if these belong to a tree of like items, such as replies or categories. */
export function withNestedItems(items: Element[], example: Element): Element[] {
  const css = kindOfItem(items, example);
  if (!css) return items;
  const tops = new Set(items.map((item) => selfAndAncestors(item).findLast((each) => each.matches(css)) as Element));
  const containers = new Set(Array.from(tops, (top) => outermostList(top.parentElement as Element)));
  const all = [...new Set([...containers].flatMap((container) => [...container.querySelectorAll(css)]))];
  const isNested = (item: Element) => !containers.has(item.parentElement as Element);
  const [lower, upper] = [all.filter(isNested), all.filter((item) => !isNested(item))];
  if (!lower.length || all.length <= items.length || all.length < 3) return items;
  const typical = ownPartsOf(mostTypical(all.filter((item) => !item.querySelector(css))), css);
  const sharedBy = (item: Element) => {
    const parts = ownPartsOf(item, css);
    return parts.intersection(typical).size / Math.max(parts.size, typical.size, 1);
  };
  const parents = all.filter((item, i) => item.contains(all[i + 1] ?? null));
  const areAlike = (level: Element[]) => {
    const shares = sample(level, MAX_SAMPLED_ITEMS).map(sharedBy);
    return (
      !level.length ||
      (Math.max(...shares) >= MIN_SHARED_PARTS.best &&
        shareOf(shares, (share) => share >= MIN_SHARED_PARTS.most) >= MIN_ALIKE_SHARE)
    );
  };
  return [lower, upper, parents].every(areAlike) ? all.filter((item) => ownPartsOf(item, css).size) : items;
}

/** Returns what the items of all levels would have in common: a class of all these items, or else being list items. */
function kindOfItem(items: Element[], example: Element): string | undefined {
  const some = sample(items, MAX_SAMPLED_ITEMS);
  const keys = cheapest(templateKeysOf(example), Infinity).filter(
    ({ css, cost }) => cost < COST.plainTag || css === 'li',
  );
  const hasOtherLevel = (item: Element, css: string) =>
    item.querySelector(css) ??
    item.parentElement?.closest(css) ??
    (css === 'li' && item.matches(':is(ul, ol) > :is(ul, ol) > *, :has(+ ul > li, + ol > li)'));
  return keys.find(
    ({ css }) =>
      items.every((item) => item.matches(css)) &&
      (items.length < 200 ? items : some).some((item) => hasOtherLevel(item, css)),
  )?.css;
}

/** Old pages put a sublist beside its item, and not inside it. */
const outermostList = (list: Element): Element =>
  list.matches(':is(ul, ol) > :is(ul, ol)') ? outermostList(list.parentElement as Element) : list;

/** Returns the kinds of text and picture that an item has apart from the items inside it. */
function ownPartsOf(item: Element, css: string): Set<string> {
  const parts = new Set<string>();
  const visit = (element: Element) => {
    if (hasOwnText(element) || element.localName === 'img')
      parts.add(`${element.localName} ${!!element.closest('a')} ${!!element.closest('h2, h3, h4')}`);
    for (const child of visibleChildren(element))
      if (parts.size < MAX_OWN_PARTS && !child.matches(`${css}, button`)) visit(child);
  };
  visit(item);
  return parts;
}

/** True if some of the items, which are in document order, lie inside others or in a sublist beside them. */
export const isTreeOfItems = (items: Element[]) =>
  areNested(items) ||
  items.some(
    (item, i) =>
      item.matches(':is(ul, ol) > :is(ul, ol) > li') && items[i - 1]?.nextElementSibling === item.parentElement,
  );

/** Samples a tree's items, with a parent and its first child among them. */
export function sampleTree(items: Element[], max: number): Element[] {
  const at = items.findIndex((item, i) => item.contains(items[i + 1] ?? null));
  const chosen = new Set([...sample(items, max - 2), ...items.slice(at, at + 2)]);
  return items.filter((item) => chosen.has(item));
}
