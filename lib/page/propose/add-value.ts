import { count } from '../../core/base/text';
import { inferField } from '../detect/columns/infer-field';
import { isStruckOut } from '../dom/strikethrough';
import { elementOf } from '../dom/traversal';
import { kindOf } from '../dom/value-kind';
import { isXPath } from '../select/xpath';
import { unionSelector } from '../selector-gen/combine';
import { traitSimilarity, traitsOf } from '../selector-gen/traits';
import type { EnclosingScope } from './enclosing-scope';
import { proposeColumn, proposeOutsideLists } from './new-column';
import { asAlternative, type PageEdit, type PickContext, type PickProposal } from './proposal';
import {
  changeField,
  firstMatchOf,
  MIN_MISSED_SIMILARITY,
  matchesPerRoot,
  type ResolvedColumn,
} from './resolved-scopes';

/** Proposes to widen a column, for a click on a value that it has missed in one item. */
export function proposeMissedValue(
  target: Element | Text,
  home: EnclosingScope,
  columns: ResolvedColumn[],
  context: PickContext,
): PickProposal | undefined {
  const element = elementOf(target);
  const gaps = columns.filter(
    ({ scope, matches }) => scope === home.scope && !matches[home.roots.indexOf(home.root)]?.length,
  );
  if (!gaps.length) return;
  const field = inferField(target, home.root, home.roots);
  const found = matchesPerRoot(home.roots, field);
  // Two values that occur together in any item cannot belong to the same column.
  const fitting = gaps.filter(
    (column) => column.field.read === field.read && !column.matches.some((has, i) => has.length && found[i]?.length),
  );
  const column = fitting.find((each) => each.field.name === context.active) ?? fitting[0];
  const selector = column && unionSelector(column.field.selector, field.selector);
  const example = column && firstMatchOf(column);
  if (!column || !selector || !example) return;

  const { name } = column.field;
  const added = found.flat();
  const edit = {
    page: changeField(context.page, column, { selector }),
    column: name,
    says: `Added ${count(added.length, 'value')} to “${name}”.`,
  };
  const apart = proposeColumn(home, target, context);
  const kind = kindOf(element.textContent ?? '');
  const sameKind = kind === kindOf(example[0].textContent ?? '') && isStruckOut(element) === isStruckOut(example[0]);
  const alike = traitSimilarity(traitsOf(element, home.root), traitsOf(...example)) >= MIN_MISSED_SIMILARITY;
  const telling = kind !== 'words' || field.read === 'image' || column.scope.fields?.[0] === column.field;
  if (!sameKind || !(alike || telling) || isXPath(selector))
    return { ...apart, alternatives: () => [{ ...edit, says: `Put it in “${name}”` }] };
  const others = () => asAlternative('Make it a column of its own', apart);
  return {
    effect: 'take',
    label: `Add ${count(added.length, 'missed value')} to “${name}”`,
    matches: added,
    edit,
    alternatives: others,
  };
}

/**
 * Proposes a second selector for a column that finds nothing here, because it was picked on a page with another layout.
 */
export function proposeSecondLayout(
  target: Element | Text,
  home: EnclosingScope,
  columns: ResolvedColumn[],
  context: PickContext,
): PickProposal | undefined {
  const gaps = columns.filter(({ scope, matches }) => scope === home.scope && !matches[0]?.length);
  const field = gaps.length ? inferField(target, home.root, home.roots) : undefined;
  const edits = gaps.flatMap((column): PageEdit[] => {
    const { name, read } = column.field;
    const selector = field && read === field.read && unionSelector(column.field.selector, field.selector);
    return selector
      ? [{ page: changeField(context.page, column, { selector }), column: name, says: `Put it in “${name}”` }]
      : [];
  });
  if (!edits.length) return;
  const apart = proposeOutsideLists(target, home, context);
  const same = edits.find(({ column }) => column === field?.name);
  if (!same) return { ...apart, alternatives: () => edits.slice(0, 3) };
  const edit = { ...same, says: `“${same.column}” now covers this layout too.` };
  return {
    effect: 'take',
    label: same.says,
    matches: [target],
    edit,
    alternatives: () => asAlternative('Make it a column of its own', apart),
  };
}
