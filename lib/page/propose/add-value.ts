import { count } from '../../core/base/words';
import { columnFor } from '../detect/columns/column';
import { kindOf } from '../dom/kinds';
import { isStruckOut } from '../dom/struck';
import { elementOf } from '../dom/tree';
import { isXPath } from '../select/xpath';
import { either } from '../selector-gen/either';
import { resemblance, traitsOf } from '../selector-gen/resemblance';
import type { Home } from './home';
import { exampleOf, MISSED } from './missed';
import { columnIn, firstColumn } from './new-column';
import { changeField, matchesIn, type PlacedColumn } from './places';
import { asOther, type Edit, type PickContext, type Proposal } from './proposal';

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
  const others = () => asOther('Make it a column of its own', apart);
  return {
    effect: 'take',
    label: `Add ${count(added.length, 'missed value')} to “${name}”`,
    matches: added,
    edit,
    others,
  };
}

/** A click on a page that is laid out otherwise than the one on which a column was picked, and lacks that column. */
export function addLayout(
  target: Element | Text,
  home: Home,
  columns: PlacedColumn[],
  context: PickContext,
): Proposal | undefined {
  const gaps = columns.filter(({ scope, matches }) => scope === home.scope && !matches[0]?.length);
  const field = gaps.length ? columnFor(target, home.root, home.roots) : undefined;
  const edits = gaps.flatMap((column): Edit[] => {
    const { name, read } = column.field;
    const selector = field && read === field.read && either(column.field.selector, field.selector);
    return selector
      ? [{ page: changeField(context.page, column, { selector }), column: name, says: `Put it in “${name}”` }]
      : [];
  });
  if (!edits.length) return;
  const apart = firstColumn(target, home, context);
  const same = edits.find(({ column }) => column === field?.name);
  if (!same) return { ...apart, others: () => edits.slice(0, 3) };
  const edit = { ...same, says: `“${same.column}” now covers this layout too.` };
  return {
    effect: 'take',
    label: same.says,
    matches: [target],
    edit,
    others: () => asOther('Make it a column of its own', apart),
  };
}
