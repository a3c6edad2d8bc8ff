import { columnFor } from '../detect/column';
import { repeatsAround } from '../detect/items';
import { Shapes } from '../detect/shapes';
import { kindOf } from '../select/kinds';
import { type Root, selectElements } from '../select/select';
import { best, elementOf, lineage } from '../select/tree';
import { listSelector } from '../select/write/list-selector';
import { isStruckOut, resemblance, traitsOf } from '../select/write/resemblance';
import { isXPath } from '../select/xpath';
import { count } from '../words';
import type { Home } from './home';
import { columnIn } from './new-column';
import { changeField, changeScope, matchesIn, type PlacedColumn } from './places';
import type { Edit, PickContext, Proposal } from './proposal';

/** The least resemblance at which a click is taken for a missed match and not for something new. */
const MISSED = 0.5;

function exampleOf({ matches, roots }: PlacedColumn): [Element, Root] | undefined {
  const i = matches.findIndex((found) => found.length);
  const [match, root] = [matches[i]?.[0], roots[i]];
  return match && root && [elementOf(match), root];
}

/** Both in one selector, which is not possible across CSS and XPath. */
function either(a: string, b: string): string | undefined {
  if (isXPath(a) === isXPath(b)) return a + (isXPath(a) ? ' | ' : ', ') + b;
}

/** A click in an item, on a value that one of its columns has missed. */
export function addValue(
  target: Element | Text,
  home: Home,
  columns: PlacedColumn[],
  context: PickContext,
): Proposal | undefined {
  const element = elementOf(target);
  const gaps = columns.filter(
    ({ scope, matches }) => scope === home.scope && !matches[home.roots.indexOf(home.root)]?.length,
  );
  if (!gaps.length) return;
  const field = columnFor(target, home.root, home.roots);
  const found = matchesIn(home.roots, field);
  // Two values that ever stand in one item are two columns.
  const fitting = gaps.filter(
    (column) => column.field.read === field.read && !column.matches.some((has, i) => has.length && found[i]?.length),
  );
  const column = fitting.find((each) => each.field.name === context.active) ?? fitting[0];
  const selector = column && either(column.field.selector, field.selector);
  const example = column && exampleOf(column);
  if (!column || !selector || !example) return;

  const { name } = column.field;
  const added = found.flat();
  const edit = {
    page: changeField(context.page, column, { selector }),
    column: name,
    says: `Added ${count(added.length, 'value')} to “${name}”.`,
  };
  const apart = columnIn(home, target, context);
  const kind = kindOf(element.textContent ?? '');
  const sameKind = kind === kindOf(example[0].textContent ?? '') && isStruckOut(element) === isStruckOut(example[0]);
  const alike = resemblance(traitsOf(element, home.root), traitsOf(...example)) >= MISSED;
  const telling = kind !== 'words' || field.read === 'image' || column.scope.fields?.[0] === column.field;
  if (!sameKind || !(alike || telling) || isXPath(selector))
    return { ...apart, others: () => [{ ...edit, says: `Put it in “${name}”` }] };
  const others = (): Edit[] => (apart.edit ? [{ ...apart.edit, says: 'Make it a column of its own' }] : []);
  return {
    effect: 'take',
    label: `Add ${count(added.length, 'missed value')} to “${name}”`,
    matches: added,
    edit,
    others,
  };
}

/** A click outside the list, on an item that it has missed. */
export function addItems(target: Element | Text, columns: PlacedColumn[], context: PickContext): Proposal | undefined {
  const element = elementOf(target);
  const shapes = new Shapes();
  const options = columns.flatMap((column) => {
    const example = column.path.length === 1 && exampleOf(column);
    if (!example || isXPath(column.scope.selector ?? '')) return [];
    const items = column.roots as Element[];
    const parents = new Set(items.map((item) => item.parentElement));
    const model = example[1] as Element;
    const likeness = (each: Element) =>
      shapes.similarity(each, model) +
      (parents.has(each.parentElement) ? 0.3 : 0) +
      (shapes.alike(each, model) ? 0.1 : 0);
    const item = best(
      lineage(element).filter((each) => !items.some((other) => each.contains(other))),
      likeness,
    );
    if (!item || likeness(item) < 0.55) return [];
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
  const peers = repeatsAround(element, shapes).find((repeat) => repeat.item === item)?.items ?? [item];
  // Among the list's own siblings, the others may have been left out on purpose.
  const added = peers.filter(
    (peer) =>
      !known.has(peer) && (!beside || (peer.className === item.className && shapes.similarity(peer, item) > 0.85)),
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
  };
}
