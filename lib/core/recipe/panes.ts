import type { Field, List, PageType } from './schema';

// A pane is what a click in an item opens: a dialog, a drawer, an accordion's panel or a detail view beside the list.

/** Matches an XPath that goes out of its item. One that looks backwards finds a group's heading instead. */
const LEAVES_ITEM = /^(?!.*preceding)\(?(\/html\b|(\.\/)?\.\.|\.?\/.*\b(ancestor(-or-self)?|following)::)/;

/** True if the field has a value only while its item is open. */
export const readsPane = ({ reveal }: Pick<List, 'reveal' | 'fields'>, { inPane, selector = '' }: Field) =>
  !!inPane || (!!reveal && LEAVES_ITEM.test(selector));

/** True if the selector starts from the item, so that each item has a pane of its own. */
export const isOwnPane = (pane = '') => /^(:scope|[>+~])/.test(pane);

/** True if a click in the list's items may change values outside them. Without `pane`, the page's fields may be such. */
export const mayOpenPane = ({ fields = [] }: PageType, list: Partial<List>) =>
  !!list.reveal &&
  (!!list.pane || fields.some(({ selector }) => selector) || !!list.fields?.some((field) => readsPane(list, field)));

/** Returns the list without its click, and without the columns of the pane that this opens. */
export const withoutReveal = ({ reveal, pane, ...list }: List): List => ({
  ...list,
  ...(list.fields && { fields: list.fields.filter(({ inPane }) => !inPane) }),
});
