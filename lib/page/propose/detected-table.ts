import { shareOf } from '../../core/base/collections';
import { selectorOf } from '../../core/recipe/field';
import type { PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { isGenericName } from '../detect/columns/column-name';
import type { QueryRoot } from '../dom/traversal';
import { elementOf, isInsideAny } from '../dom/traversal';
import { selectElements } from '../select/select';
import { changeField } from './edit-page';
import { asAlternative, type PickContext, type PickProposal } from './proposal';
import { proposePick } from './propose-pick';
import { resolveColumns, resolveScopes } from './resolved-scopes';

const KEEP_TABLE_LABEL = 'Keep the whole table';

/**
 * Interprets a click while a detected table is shown. A value that the table lacks is added to it. A value that it has
 * starts the person's own table with that column, because a first click must never drop a row.
 */
export function proposeWithDetectedTable(
  offered: PageType,
  main: PageType | undefined,
  target: Element | Text,
  context: PickContext,
): PickProposal {
  if (target.nodeName.endsWith('FRAME')) return proposePick(target, context);
  const columnNames = [...context.columnNames, ...fieldsIn(offered).map(({ name }) => name)];
  const adjusted = proposePick(target, { ...context, page: offered, columnNames });
  const picked = proposePick(target, context);
  // The offer may know from other pages that this page's one post is a list, and that such lists have a Next.
  const list =
    !picked.edit?.page.lists &&
    offered.lists?.find(({ selector }) =>
      isInsideAny(elementOf(target), new Set(selectElements(context.document, selector))),
    );
  const inList = list
    ? proposePick(target, { ...context, page: { ...context.page, lists: [{ selector: list.selector }] } })
    : picked;
  const own = [offered, main ?? {}].reduce(
    (proposal, page) => withPagingOf(page, proposal, context.document),
    withOfferedName(inList, offered, context.document),
  );
  const isOtherList = offered.lists
    ? adjusted.edit?.page.lists?.length !== offered.lists.length
    : !!own.edit?.page.lists;
  const blocks = offered.fields?.flatMap((field) =>
    field.read === 'pairs' ? selectElements(context.document, selectorOf(field)) : [],
  );
  if (isInsideAny(elementOf(target), new Set(blocks)))
    return {
      ...own,
      alternatives: () => [{ page: offered, message: KEEP_TABLE_LABEL }, ...(own.alternatives?.() ?? [])],
    };
  if (adjusted.effect === 'take' && !isOtherList) {
    return {
      ...adjusted,
      alternatives: () => [...asAlternative('Only this column', own), ...(adjusted.alternatives?.() ?? [])],
    };
  }
  const kept = (adjusted.effect === 'take' && adjusted.edit) || { page: offered };
  return { ...own, alternatives: () => [{ ...kept, message: KEEP_TABLE_LABEL }, ...(own.alternatives?.() ?? [])] };
}

/** Gives a column without a telling name that of the offered column with the same value, such as a post's text. */
function withOfferedName(proposal: PickProposal, offered: PageType, document: Document): PickProposal {
  const {
    edit,
    matches: [first],
  } = proposal;
  if (!edit?.column || !isGenericName(edit.column) || !first) return proposal;
  const columnsIn = (page: PageType) => resolveColumns(resolveScopes(page, [document]));
  const name = columnsIn(offered).find(({ matches }) => matches.flat().includes(first))?.field.name;
  const column = columnsIn(edit.page).find(({ field }) => field.name === edit.column);
  if (!name || !column || name.includes(edit.column)) return proposal;
  const label = proposal.label.replace(edit.column, name);
  return {
    ...proposal,
    label,
    edit: { page: changeField(edit.page, column, { name }), column: name, message: `Added “${name}”.` },
  };
}

/** Copies the main list's `next` and `total` to the proposal if it selects the same items. */
function withPagingOf({ lists, next, total }: PageType, proposal: PickProposal, root: QueryRoot): PickProposal {
  const { edit } = proposal;
  const [offered, own] = [lists, edit?.page.lists].map((each) =>
    each?.[0] ? selectElements(root, each[0].selector) : [],
  );
  const covers = (inner: Element[] = [], outer: Element[] = []) => {
    const holders = new Set(outer);
    return shareOf(inner, (item) => isInsideAny(item, holders)) > 0.5;
  };
  if (!edit || !(covers(own, offered) || covers(offered, own))) return proposal;
  return { ...proposal, edit: { ...edit, page: { ...edit.page, ...(next && { next }), ...(total && { total }) } } };
}
