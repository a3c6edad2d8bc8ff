import { maxBy } from '../../core/base/collections';
import { count } from '../../core/base/text';
import { readsPart } from '../../core/recipe/read';
import { onlyRecords } from '../detect/lists/record-selector';
import { repeatsAround } from '../detect/lists/repeats';
import { isSameTemplate, structuralSimilarity } from '../detect/signals/similarity';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import { selectElements } from '../select/select';
import { isXPath } from '../select/xpath';
import { unionSelector } from '../selector-gen/combine';
import { listSelector } from '../selector-gen/list-selector';
import { traitSimilarity, traitsOf } from '../selector-gen/traits';
import { clickedField } from './clicked-field';
import { changeField, changeScope } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import { proposeNewList } from './new-column';
import { asAlternative, type PickContext, type PickProposal } from './proposal';
import { firstMatchOf, MIN_MISSED_SIMILARITY, matchesPerRoot, type ResolvedColumn } from './resolved-scopes';

/** Proposes to widen a list, for a click on an item that its selector has missed. */
export function proposeMissedItems(
  target: Element | Text,
  enclosing: EnclosingScope,
  columns: ResolvedColumn[],
  context: PickContext,
): PickProposal | undefined {
  const element = elementOf(target);
  const options = columns.flatMap((column) => {
    const example = column.path.length === 1 && firstMatchOf(column);
    if (!example || isXPath(column.scope.selector ?? '')) return [];
    const items = column.roots as Element[];
    const parents = new Set(items.map((item) => item.parentElement));
    const model = example[1] as Element;
    const similarity = (each: Element) =>
      structuralSimilarity(each, model) +
      (parents.has(each.parentElement) ? 0.3 : 0) +
      (isSameTemplate(each, model) ? 0.1 : 0);
    const item = maxBy(
      selfAndAncestors(element).filter((each) => !items.some((other) => each.contains(other))),
      similarity,
    );
    if (!item || similarity(item) < 0.55) return [];
    // An item with other classes in another container belongs to another list, such as questions below reviews.
    const sharesNoClass =
      item.className && model.className && ![...item.classList].some((name) => model.classList.contains(name));
    if (sharesNoClass && !parents.has(item.parentElement) && similarity(item) < 0.75) return [];
    const same = traitSimilarity(traitsOf(element, item), traitsOf(...example));
    return {
      column,
      item,
      items,
      same: same + (column.scope.fields?.[0] === column.field && parents.has(item.parentElement) ? 0.3 : 0),
    };
  });
  const chosen = maxBy(options, ({ same }) => same);
  if (!chosen || chosen.same < MIN_MISSED_SIMILARITY) return;

  const { column, item, items } = chosen;
  const known = new Set(items);
  const beside = items.some((each) => each.parentElement === item.parentElement);
  const peers = repeatsAround(element).find((repeat) => repeat.item === item)?.items ?? [item];
  // Among the list's own siblings only close matches are added, since the others may have been excluded on purpose.
  const added = peers.filter(
    (peer) =>
      !known.has(peer) && (!beside || (peer.className === item.className && structuralSimilarity(peer, item) > 0.85)),
  );
  const selector = onlyRecords(listSelector([...items, ...added]), item);
  const roots = selectElements(context.document, selector);
  let page = changeScope(context.page, column.path, (scope) => Object.assign(scope, { selector }));
  if (!readsPart(column.field.read) && !matchesPerRoot([item], column.field)[0]?.length) {
    const wider = unionSelector(column.field.selector, clickedField(target, item, added, context).selector);
    if (wider) page = changeField(page, column, { selector: wider });
  }
  const rows = count(roots.length - items.length, 'row');
  return {
    effect: 'take',
    label: `Add ${rows}`,
    matches: added,
    edit: { page, column: column.field.name, message: `Added ${rows}.` },
    alternatives: () =>
      asAlternative('Make it a list of its own', proposeNewList(target, { item, items: added }, enclosing, context)),
  };
}
