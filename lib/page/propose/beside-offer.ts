import { shareOf } from '../../core/base/collections';
import { selectorOf } from '../../core/recipe/field';
import type { PageType } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import type { Root } from '../dom/tree';
import { elementOf, isAmong } from '../dom/tree';
import { selectElements } from '../select/select';
import { asOther, type PickContext, type Proposal } from './proposal';
import { propose } from './propose';

const KEEP = 'Keep the whole table';

/**
 * A click while a detected table is on show. On something that the table lacks, it adds that. On one of its values,
 * it starts the person's own table with that column: a first click must never drop a row.
 */
export function proposeBeside(
  offered: PageType,
  main: PageType | undefined,
  target: Element | Text,
  context: PickContext,
): Proposal {
  if (target.nodeName.endsWith('FRAME')) return propose(target, context);
  const names = [...context.names, ...fieldsIn(offered).map(({ name }) => name)];
  const adjusted = propose(target, { ...context, page: offered, names });
  const own = withPagingOf(main ?? {}, propose(target, context), context.document);
  const isOtherList = offered.lists
    ? adjusted.edit?.page.lists?.length !== offered.lists.length
    : !!own.edit?.page.lists;
  const blocks = offered.fields?.flatMap((field) =>
    field.read === 'pairs' ? selectElements(context.document, selectorOf(field)) : [],
  );
  if (isAmong(elementOf(target), new Set(blocks)))
    return { ...own, others: () => [{ page: offered, says: KEEP }, ...(own.others?.() ?? [])] };
  if (adjusted.effect === 'take' && !isOtherList) {
    return { ...adjusted, others: () => [...asOther('Only this column', own), ...(adjusted.others?.() ?? [])] };
  }
  const kept = (adjusted.effect === 'take' && adjusted.edit) || { page: offered };
  return { ...own, others: () => [{ ...kept, says: KEEP }, ...(own.others?.() ?? [])] };
}

/** The next page and the total were found for the main list, and hold for any table of the same items. */
function withPagingOf({ lists, next, total }: PageType, proposal: Proposal, root: Root): Proposal {
  const { edit } = proposal;
  const [offered, own] = [lists, edit?.page.lists].map((each) =>
    each?.[0] ? selectElements(root, each[0].selector) : [],
  );
  const covers = (inner: Element[] = [], outer: Element[] = []) => {
    const holders = new Set(outer);
    return shareOf(inner, (item) => isAmong(item, holders)) > 0.5;
  };
  if (!edit || !(covers(own, offered) || covers(offered, own))) return proposal;
  return { ...proposal, edit: { ...edit, page: { ...edit.page, ...(next && { next }), ...(total && { total }) } } };
}
