import { unusedName } from '../../core/base/text';
import type { Field, List } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { inferField } from '../detect/columns/infer-field';
import { fieldText, itemRootsOf } from '../detect/several/field-values';
import { mergeLists } from '../detect/several/merge-lists';
import { comparablePages, detectionOf, type SampledPage } from '../detect/several/sampled-page';
import { holdOnPages } from '../detect/several/selector-across';
import { withDomCache } from '../dom/dom-cache';
import { changeField, changeScope } from './edit-page';
import type { PageEdit, PickContext } from './proposal';
import { type ResolvedColumn, resolveColumns, resolveScopes } from './resolved-scopes';

const MAX_ITEMS_PER_PAGE = 40;

/** Returns the edit with selectors for its new column that also hold on the other pages that have been sampled. */
export function holdEdit(edit: PageEdit, own: SampledPage, others: SampledPage[], context: PickContext): PageEdit {
  return withDomCache(() => {
    const pages = comparablePages(own, others);

    const column = resolveColumns(resolveScopes(edit.page, [own.document])).find(
      ({ field }) => field.name === edit.column,
    );
    if (!pages.length || !column?.field.selector || column.field.inPane || column.path.length > 1) return edit;
    const { field, path } = column;
    if (path.length) {
      const list = holdInList(column, own, pages, context.isDetailPage);
      return { ...edit, page: changeScope(edit.page, path, (scope) => Object.assign(scope, list)) };
    }
    const documents = pages.map(({ document }) => document);
    const held = field.read === 'pairs' ? field : holdOnPages(field, own.document, documents);
    const taken = [...context.columnNames, ...fieldsIn(edit.page).map(({ name }) => name)];
    const name = held.name === field.name || context.aim.at === 'repick' ? field.name : unusedName(held.name, taken);
    return {
      ...edit,
      page: changeField(edit.page, column, { ...held, name }),
      column: name,
      message: edit.message.replace(`“${field.name}”`, () => `“${name}”`),
    };
  });
}

/** Tries a selector that is written for the items of all pages, and then those that detection finds on each. */
function holdInList(column: ResolvedColumn, own: SampledPage, pages: SampledPage[], isDetailPage: boolean): List {
  const list = column.scope as List;
  const rootsOn = (page: SampledPage) => itemRootsOf(page, list.selector, MAX_ITEMS_PER_PAGE);
  const [kept, wanted] = [rootsOn(own), pages.flatMap(rootsOn)];
  const at = column.matches.findIndex(({ length }) => length);
  const [match, item] = [column.matches[at]?.[0], column.roots[at]];
  const filled = (field: Field) => wanted.filter((each) => fieldText(field, each)).length;
  let { field } = column;
  if (item && (match instanceof Element || match instanceof Text) && filled(field) < wanted.length) {
    const { selector } = inferField(match, item, [...column.roots, ...wanted.map(({ root }) => root)]);
    const general = { ...field, selector };
    const keeps = [...kept, ...wanted].every(
      (each) =>
        fieldText(general, each) === fieldText(field, each) || (wanted.includes(each) && !fieldText(field, each)),
    );
    if (keeps && filled(general) > filled(field)) field = general;
  }
  // Rows that the person has left out of an older list must stay out.
  const isNewList = list.fields?.length === 1;
  const merged = pages.reduce<List>(
    (held, page) => {
      const [other] = detectionOf(page, isDetailPage).main?.lists ?? [];
      return other ? mergeLists(held, own, other, page, false) : held;
    },
    { selector: list.selector, fields: [field] },
  );
  const fields = list.fields?.map((each) => (each === column.field ? (merged.fields?.[0] ?? field) : each));
  return { ...list, fields, ...(isNewList && { selector: merged.selector }) };
}
