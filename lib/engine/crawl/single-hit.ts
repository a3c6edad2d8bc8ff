// A search with one hit may go straight to that item's own page, which is then read as a list of one.

import type { Batch } from '../../core/model/content';
import { pageValuesIn } from '../../core/model/content';
import type { PageValues, Value } from '../../core/model/values';
import { readsAs, readsText } from '../../core/recipe/read';
import type { Field, List, PageType } from '../../core/recipe/schema';
import { decodePair } from '../../page/values/pairs';

/** A class or an `itemprop` means the same on another page. A position does not. */
const NAMED_SELECTOR = /^[a-z\d]*(\.[\w-]+|\[itemprop="[\w-]+"\])+$/i;
const HEADING_SELECTOR = /^h[1-6]\b/;
const TITLE_NAME = /^(title|name)$/i;

const markupOf = (list?: List) => list?.selector.replace(/:record$/, '') ?? '';

const isNamed = ({ selector = '', all }: Field, list: List) =>
  !all && NAMED_SELECTOR.test(selector) && NAMED_SELECTOR.test(markupOf(list));

/** Returns the page type that reads the item's page: its heading, its labelled values, and the list's named columns. */
export function pageTypeForHit({ steps, live, encoding, lists: [list] = [] }: PageType): PageType {
  const named = list?.fields?.filter((field) => isNamed(field, list)) ?? [];
  const fields: Field[] = [
    { name: 'heading', selector: 'h1', all: true },
    { name: 'pairs', selector: 'dl, table', read: 'pairs', all: true },
    // The page may show similar items, whose values are not this one's.
    ...named.map((field) => ({ ...field, selector: `${field.selector}:not(${markupOf(list)} *)`, all: true })),
  ];
  return { steps, live, encoding, fields };
}

/**
 * Turns what `pageTypeForHit` has read into the list's only item. Returns undefined if the item would lack a column and
 * opens no page that could make up for it.
 */
export function hitAsList(page: PageType, batches: Batch[]): Batch | undefined {
  const [read] = pageValuesIn(batches.map(({ content }) => content));
  const [list, ...otherLists] = page.lists ?? [];
  const { url, heading: outlined } = read?.outline ?? {};
  if (!read || !list || !url) return;
  const [headings = [], pairs = [], ...named] = read.fields.map((value) => [value ?? []].flat().map(String));
  const labelled = new Map(pairs.map(decodePair).map(([label, value]) => [label.toLowerCase(), value]));
  const { fields = [], links = [], lists = [] } = list;
  const [opener] = links.length ? links : fields.filter((field) => readsAs(field.read, 'link'));
  const isTitle = ({ name, selector = '', read: how }: Field) =>
    readsText(how) && (HEADING_SELECTOR.test(selector) || TITLE_NAME.test(name) || selector === opener?.selector);
  const title = fields.find(isTitle);
  const cellOf = (field: Field): Value => {
    if (readsAs(field.read, 'link')) return field.selector === opener?.selector ? url : null;
    const [only, another] = (isNamed(field, list) && named.shift()) || [];
    const heading = field === title ? headings.find((each) => outlined && each.startsWith(outlined)) : undefined;
    return (another ? undefined : only) ?? labelled.get(field.name.toLowerCase()) ?? heading ?? null;
  };
  const item = {
    fields: fields.map(cellOf),
    lists: lists.map(() => []),
    links: links.map((_, i) => (i ? [] : [{ url }])),
  };
  if (!links.length && item.fields.includes(null)) return;
  const values: PageValues = {
    fields: (page.fields ?? []).map(() => null),
    lists: [[item], ...otherLists.map(() => [])],
    links: (page.links ?? []).map(() => []),
    next: null,
    skipped: 0,
    lang: read.lang,
    isSingleHit: true,
  };
  return { n: 0, content: { kind: 'values', values } };
}
