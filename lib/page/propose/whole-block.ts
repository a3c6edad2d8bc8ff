import { count, unusedName } from '../../core/base/text';
import { fieldsIn } from '../../core/recipe/scopes';
import { inferList } from '../detect/columns/infer-list';
import { dataRowsOf } from '../detect/signals/data-tables';
import { pairBlockAround, pairsField } from '../detect/single/pair-fields';
import { baseUrlOf } from '../dom/link';
import { elementOf } from '../dom/traversal';
import { selectElements } from '../select/select';
import { headerRowsOf } from '../select/table-header';
import { pairsIn } from '../values/pairs';
import { changeScope } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import type { PickContext, PickProposal } from './proposal';

/** Proposes the whole table in place of the current lists, for a click on its header or caption. */
export function proposeTable(
  element: Element,
  { document, url, page, columnNames }: PickContext,
): PickProposal | undefined {
  const table = element.closest('table');
  const rows = table ? dataRowsOf(table) : [];
  if (!table || !rows.length || ![table.caption, ...headerRowsOf(table)].some((each) => each?.contains(element)))
    return;
  const { fields = [], ...list } = inferList(rows, baseUrlOf(document, url), true);
  const replaced = new Set(fieldsIn({ lists: page.lists }).map(({ name }) => name));
  const taken = columnNames.filter((name) => !replaced.has(name));
  const named = fields.map((field) => ({ ...field, name: unusedName(field.name, taken) }));
  const same = page.lists?.find(({ selector }) => selectElements(document, selector).includes(rows[0] as Element));
  const size = `${count(rows.length, 'row')} and ${count(fields.length, 'column')}`;
  return {
    effect: 'take',
    label: `The whole table, ${size}`,
    matches: rows,
    edit: {
      page: { ...page, lists: [{ ...list, fields: named, links: same?.links }] },
      message: `Took the whole table: ${size}.`,
    },
  };
}

/** Proposes a field that gives a column for each label of the clicked block, on this page and on any other. */
export function proposePairs(
  target: Element | Text,
  enclosing: EnclosingScope,
  context: PickContext,
): PickProposal | undefined {
  const block = pairBlockAround(target, enclosing.root);
  if (!block) return;
  const found = pairsField(block, enclosing.root, enclosing.roots);
  if (enclosing.scope.fields?.some(({ read, selector }) => read === 'pairs' && selector === found.selector)) return;
  const field = { ...found, name: unusedName(found.name, context.columnNames) };
  const page = changeScope(context.page, enclosing.path, (scope) =>
    Object.assign(scope, { fields: [...(scope.fields ?? []), field] }),
  );
  const label = `A column for each label, ${pairsIn(block).length} here`;
  return {
    effect: 'take',
    label,
    matches: [block],
    edit: { page, column: field.name, message: 'Each label gets a column, on every page.' },
  };
}

export const isLabelCell = (target: Element | Text) => !!elementOf(target).closest('dt, tr > :nth-last-child(2)');
