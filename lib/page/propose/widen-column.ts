import { count } from '../../core/base/text';
import { isStruckOut } from '../dom/strikethrough';
import { elementOf } from '../dom/traversal';
import { kindOf } from '../dom/value-kind';
import { isXPath } from '../select/xpath';
import { unionSelector } from '../selector-gen/combine';
import { traitSimilarity, traitsOf } from '../selector-gen/traits';
import { clickedField } from './clicked-field';
import { changeField } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import { proposeColumn, proposeListOrPageColumn } from './new-column';
import { asAlternative, type PageEdit, type PickContext, type PickProposal } from './proposal';
import { firstMatchOf, MIN_MISSED_SIMILARITY, matchesPerRoot, type ResolvedColumn } from './resolved-scopes';

/** Proposes to widen a column, for a click on a value that it has missed in one item. */
export function proposeMissedValue(
  target: Element | Text,
  enclosing: EnclosingScope,
  columns: ResolvedColumn[],
  context: PickContext,
): PickProposal | undefined {
  const element = elementOf(target);
  const gaps = columns.filter(
    ({ scope, matches }) => scope === enclosing.scope && !matches[enclosing.roots.indexOf(enclosing.root)]?.length,
  );
  if (!gaps.length) return;
  const field = clickedField(target, enclosing.root, enclosing.roots, context);
  const found = matchesPerRoot(enclosing.roots, field);
  // Two values that occur together in any item cannot belong to the same column.
  const fitting = gaps.filter(
    (column) => column.field.read === field.read && !column.matches.some((has, i) => has.length && found[i]?.length),
  );
  const column = fitting.find((each) => each.field.name === context.activeColumn) ?? fitting[0];
  const selector = column && unionSelector(column.field.selector, field.selector);
  const example = column && firstMatchOf(column);
  if (!column || !selector || !example) return;

  const { name } = column.field;
  const added = found.flat();
  const edit = {
    page: changeField(context.page, column, { selector }),
    column: name,
    message: `Added ${count(added.length, 'value')} to “${name}”.`,
  };
  const asNewColumn = proposeColumn(enclosing, target, context);
  const kind = kindOf(element.textContent ?? '');
  const sameKind = kind === kindOf(example[0].textContent ?? '') && isStruckOut(element) === isStruckOut(example[0]);
  const isSimilar = traitSimilarity(traitsOf(element, enclosing.root), traitsOf(...example)) >= MIN_MISSED_SIMILARITY;
  const isDistinctive = kind !== 'words' || field.read === 'image' || column.scope.fields?.[0] === column.field;
  if (!sameKind || !(isSimilar || isDistinctive) || isXPath(selector))
    return { ...asNewColumn, alternatives: () => [{ ...edit, message: `Put it in “${name}”` }] };
  const alternatives = () => asAlternative('Make it a column of its own', asNewColumn);
  return {
    effect: 'take',
    label: `Add ${count(added.length, 'missed value')} to “${name}”`,
    matches: added,
    edit,
    alternatives,
  };
}

/**
 * Proposes a second selector for a column that finds nothing here, because it was picked on a page with another layout.
 */
export function proposeSecondLayout(
  target: Element | Text,
  enclosing: EnclosingScope,
  columns: ResolvedColumn[],
  context: PickContext,
): PickProposal | undefined {
  const gaps = columns.filter(({ scope, matches }) => scope === enclosing.scope && !matches[0]?.length);
  const field = gaps.length ? clickedField(target, enclosing.root, enclosing.roots, context) : undefined;
  const edits = gaps.flatMap((column): PageEdit[] => {
    const { name, read } = column.field;
    const selector = field && read === field.read && unionSelector(column.field.selector, field.selector);
    return selector
      ? [{ page: changeField(context.page, column, { selector }), column: name, message: `Put it in “${name}”` }]
      : [];
  });
  if (!edits.length) return;
  const asNewColumn = proposeListOrPageColumn(target, enclosing, context);
  const same = edits.find(({ column }) => column === field?.name);
  if (!same) return { ...asNewColumn, alternatives: () => edits.slice(0, 3) };
  const edit = { ...same, message: `“${same.column}” now covers this layout too.` };
  return {
    effect: 'take',
    label: same.message,
    matches: [target],
    edit,
    alternatives: () => asAlternative('Make it a column of its own', asNewColumn),
  };
}
