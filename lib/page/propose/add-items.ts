import { best } from '../../core/base/collections';
import { count } from '../../core/base/words';
import { columnFor } from '../detect/columns/column';
import { repeatsAround } from '../detect/lists/items';
import { alike, similarity } from '../detect/signals/shapes';
import { elementOf, lineage } from '../dom/tree';
import { selectElements } from '../select/select';
import { isXPath } from '../select/xpath';
import { either } from '../selector-gen/either';
import { listSelector } from '../selector-gen/list-selector';
import { resemblance, traitsOf } from '../selector-gen/resemblance';
import type { Home } from './home';
import { exampleOf, MISSED } from './missed';
import { newList } from './new-column';
import { changeField, changeScope, matchesIn, type PlacedColumn } from './places';
import { asOther, type PickContext, type Proposal } from './proposal';

/** A click outside the list, on an item that it has missed. */
export function addItems(
  target: Element | Text,
  home: Home,
  columns: PlacedColumn[],
  context: PickContext,
): Proposal | undefined {
  const element = elementOf(target);
  const options = columns.flatMap((column) => {
    const example = column.path.length === 1 && exampleOf(column);
    if (!example || isXPath(column.scope.selector ?? '')) return [];
    const items = column.roots as Element[];
    const parents = new Set(items.map((item) => item.parentElement));
    const model = example[1] as Element;
    const likeness = (each: Element) =>
      similarity(each, model) + (parents.has(each.parentElement) ? 0.3 : 0) + (alike(each, model) ? 0.1 : 0);
    const item = best(
      lineage(element).filter((each) => !items.some((other) => each.contains(other))),
      likeness,
    );
    if (!item || likeness(item) < 0.55) return [];
    // Under another name and elsewhere on the page, it is another list: questions below reviews.
    const strangers =
      item.className && model.className && ![...item.classList].some((name) => model.classList.contains(name));
    if (strangers && !parents.has(item.parentElement) && likeness(item) < 0.75) return [];
    const same = resemblance(traitsOf(element, item), traitsOf(...example));
    return {
      column,
      item,
      items,
      same: same + (column.scope.fields?.[0] === column.field && parents.has(item.parentElement) ? 0.3 : 0),
    };
  });
  const chosen = best(options, ({ same }) => same);
  if (!chosen || chosen.same < MISSED) return;

  const { column, item, items } = chosen;
  const known = new Set(items);
  const beside = items.some((each) => each.parentElement === item.parentElement);
  const peers = repeatsAround(element).find((repeat) => repeat.item === item)?.items ?? [item];
  // Among the list's own siblings, the others may have been left out on purpose.
  const added = peers.filter(
    (peer) => !known.has(peer) && (!beside || (peer.className === item.className && similarity(peer, item) > 0.85)),
  );
  const selector = listSelector([...items, ...added]);
  const roots = selectElements(context.document, selector);
  let page = changeScope(context.page, column.path, (scope) => Object.assign(scope, { selector }));
  if (!matchesIn([item], column.field)[0]?.length) {
    const wider = either(column.field.selector, columnFor(target, item, added).selector);
    if (wider) page = changeField(page, column, { selector: wider });
  }
  const rows = count(roots.length - items.length, 'row');
  return {
    effect: 'take',
    label: `Add ${rows}`,
    matches: added,
    edit: { page, column: column.field.name, says: `Added ${rows}.` },
    others: () => asOther('Make it a list of its own', newList(target, { item, items: added }, home, context)),
  };
}
