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
import type { EnclosingScope } from './enclosing-scope';
import type { PickContext, PickProposal } from './proposal';
import { changeScope } from './resolved-scopes';

/** Proposes the whole table in place of the current lists, for a click on its header or caption. */
export function proposeTable(element: Element, { document, url, page, names }: PickContext): PickProposal | undefined {
  const table = element.closest('table');
  const rows = table ? dataRowsOf(table) : [];
  if (!table || !rows.length || ![table.caption, ...headerRowsOf(table)].some((each) => each?.contains(element)))
    return;
  const { fields = [], ...list } = inferList(rows, baseUrlOf(document, url), true);
  const replaced = new Set(fieldsIn({ lists: page.lists }).map(({ name }) => name));
  const taken = names.filter((name) => !replaced.has(name));
  const named = fields.map((field) => ({ ...field, name: unusedName(field.name, taken) }));
  const same = page.lists?.find(({ selector }) => selectElements(document, selector).includes(rows[0] as Element));
  const size = `${count(rows.length, 'row')} and ${count(fields.length, 'column')}`;
  return {
    effect: 'take',
    label: `The whole table, ${size}`,
    matches: rows,
    edit: {
      page: { ...page, lists: [{ ...list, fields: named, links: same?.links }] },
      says: `Took the whole table: ${size}.`,
    },
  };
}

/** Proposes a field that gives a column for each label of the clicked block, on this page and on any other. */
export function proposePairs(
  target: Element | Text,
  home: EnclosingScope,
  context: PickContext,
): PickProposal | undefined {
  const block = pairBlockAround(target, home.root);
  if (!block) return;
  const found = pairsField(block, home.root, home.roots);
  if (home.scope.fields?.some(({ read, selector }) => read === 'pairs' && selector === found.selector)) return;
  const field = { ...found, name: unusedName(found.name, context.names) };
  const page = changeScope(context.page, home.path, (scope) =>
    Object.assign(scope, { fields: [...(scope.fields ?? []), field] }),
  );
  const label = `A column for each label, ${pairsIn(block).length} here`;
  return {
    effect: 'take',
    label,
    matches: [block],
    edit: { page, column: field.name, says: 'Each label gets a column, on every page.' },
  };
}

export const isLabelCell = (target: Element | Text) => !!elementOf(target).closest('dt, tr > :nth-last-child(2)');
