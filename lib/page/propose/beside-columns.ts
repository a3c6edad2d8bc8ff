import type { Field, PageType } from '../../core/recipe/schema';

/** An item's own page says again what its card did. Only its text is longer there. */
export function besideColumns(page: PageType, taken: string[]): PageType {
  const free = (fields: Field[] = [], isSameThing: boolean) =>
    fields.flatMap((field) => {
      if (!taken.includes(field.name)) return field;
      const isText = /^(description|text)$/.test(field.name);
      const name = `${isSameThing ? 'full' : 'item'} ${field.name}`;
      return (isSameThing && !isText) || taken.includes(name) ? [] : { ...field, name };
    });
  const fields = free(page.fields, true);
  const lists = page.lists?.map((list) => ({ ...list, fields: free(list.fields, false) }));
  return JSON.parse(JSON.stringify({ ...page, fields: fields.length ? fields : undefined, lists }));
}
