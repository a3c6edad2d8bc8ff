import { shareOf } from '../../../core/base/collections';
import type { Field, List } from '../../../core/recipe/schema';
import { selectElements } from '../../select/select';
import { unionSelector } from '../../selector-gen/combine';
import { isGenericName, withDistinctNames } from '../columns/column-name';
import { inferColumnType } from '../columns/column-type';
import { WEIGHT } from '../signals/weights';
import { type FieldRoot, fieldText, itemRootsOf, widenField } from './field-values';
import type { SampledPage } from './sampled-page';

const MAX_ITEMS_PER_PAGE = 100;
const MAX_ADDED_COLUMNS = 3;

/** Returns the list with a selector that also finds the items of `other`, or undefined if that is another list. */
export function widenList(list: List, own: SampledPage, other: List, page: SampledPage): List | undefined {
  const itemsOf = (selector: string, { document }: SampledPage) => new Set(selectElements(document, selector));
  const [mine, theirs] = [itemsOf(list.selector, own), itemsOf(other.selector, page)];
  const found = itemsOf(list.selector, page);
  if (found.isSupersetOf(theirs)) return list;
  if (found.isDisjointFrom(theirs) && itemsOf(other.selector, own).isDisjointFrom(mine)) return;
  const selector = [other.selector, unionSelector(list.selector, other.selector)].find(
    (each) =>
      each &&
      !itemsOf(each, own).symmetricDifference(mine).size &&
      itemsOf(each, page).isSupersetOf(found.union(theirs)),
  );
  return selector ? { ...list, selector } : list;
}

/**
 * Returns the list of `own` so changed that it holds on another page too, where detection has found `other`. With
 * `addsColumns`, it gains the columns that only that page shows to be data.
 */
export function mergeLists(first: List, own: SampledPage, other: List, page: SampledPage, addsColumns = true): List {
  const list = widenList(first, own, other, page);
  if (!list?.fields) return list ?? first;
  const [kept, wanted] = [own, page].map((each) => itemRootsOf(each, list.selector, MAX_ITEMS_PER_PAGE)) as [
    FieldRoot[],
    FieldRoot[],
  ];
  const fields = [...list.fields];
  const textsOf = (field: Field, roots: FieldRoot[]) => roots.map((at) => fieldText(field, at));
  const repeats = (field: Field, column: Field) =>
    shareOf(
      wanted.filter((at) => fieldText(field, at)),
      (at) => fieldText(column, at).includes(fieldText(field, at)),
    ) > 0.8;
  const isNew = (field: Field) => {
    const before = textsOf(field, kept);
    const wasLeftOut = shareOf(before, Boolean) < WEIGHT.column.minFillRate || new Set(before.filter(Boolean)).size < 2;
    return wasLeftOut && textsOf(field, wanted).some(Boolean) && !fields.some((column) => repeats(field, column));
  };
  let place = 0;
  for (const field of other.fields ?? []) {
    const at = fields.findIndex(({ name }) => name === field.name);
    const widened = fields[at] && !isGenericName(field.name) && widenField(fields[at], field, wanted, kept);
    if (widened) fields[at] = widened;
    if (!widened && addsColumns && fields.length < list.fields.length + MAX_ADDED_COLUMNS && isNew(field))
      fields.splice(place++, 0, { ...field, name: distinctName(field.name, fields) });
    else if (at >= 0) place = at + 1;
  }
  const lang = own.document.documentElement.lang;
  const typeOf = (field: Field, roots: FieldRoot[]) =>
    inferColumnType(field, textsOf(field, roots).filter(Boolean), lang).type;
  // A type must lose nothing on either page.
  const withSafeType = (field: Field): Field => {
    const { type, ...untyped } = field;
    return type && type === typeOf(untyped, kept) && type !== typeOf(untyped, [...kept, ...wanted]) ? untyped : field;
  };
  return { ...list, fields: addsColumns ? fields.map(withSafeType) : fields };
}

/** Returns the name that a further column gets beside these. */
export const distinctName = (name: string, columns: { name: string }[]) =>
  (withDistinctNames([...columns, { name }]).at(-1) as Field).name;
