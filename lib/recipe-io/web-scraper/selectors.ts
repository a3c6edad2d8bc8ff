import { isOneOf } from '../../core/base/collections';
import { shorten } from '../../core/base/text';
import { META_COLUMNS, UNPICKED_SELECTOR } from '../../core/recipe/field';
import { selectorError } from '../../page/select/select';
import { joinSelector, type SelectorParts, splitSelector } from './jquery';

export type AddNote = (id: string, text: string) => void;
export type RawObject = Record<string, unknown>;

const KINDS = [
  'Text',
  'HTML',
  'ElementAttribute',
  'Image',
  'Group',
  'Table',
  'Link',
  'PopupLink',
  'SitemapXmlLink',
  'Pagination',
  'Element',
  'ElementScroll',
  'ElementClick',
] as const;

/** One entry of a sitemap's "selectors". */
export interface SitemapSelector {
  id: string;
  /** It is absent for a type that Gleaner does not know. */
  kind?: (typeof KINDS)[number];
  parents: string[];
  parts: SelectorParts;
  multiple: boolean;
  raw: RawObject;
}

export const ROOT_ID = '_root';

export const isTrue = (value: unknown) => String(value).toLowerCase() === 'true';
export const asText = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');
export const asTexts = (value: unknown) => [value].flat().map(asText).filter(Boolean);
export const asObject = (value: unknown): RawObject => (typeof value === 'object' && value ? (value as RawObject) : {});
export const quoteValue = (value: unknown) => `“${shorten(asText(value), 60)}”`;
export const safeColumnName = (name: string) => (isOneOf(name, ...META_COLUMNS) ? name.slice(1) : name);

/** Returns a selector's parts. An empty or invalid selector gives none, with a note. */
export function checkedParts(id: string, given: unknown, note: AddNote, what = 'selector'): SelectorParts {
  const parts = splitSelector(asText(given));
  const error = parts.length ? selectorError(joinSelector(parts)) : 'is empty';
  if (error) note(id, `finds nothing, because its ${what} ${error}.`);
  return error ? [] : parts;
}

export function parseSitemapSelectors(entries: unknown[], note: AddNote): SitemapSelector[] {
  const byId = new Map<string, SitemapSelector>();
  for (const [i, raw] of entries.map(asObject).entries()) {
    const id = asText(raw.id);
    if (!id.trim() || id === ROOT_ID) note(`number ${i + 1}`, 'is left out, because it has no id of its own.');
    else if (byId.has(id)) note(id, 'is there twice. As in Web Scraper, the first counts.');
    else {
      const named = KINDS.find((kind) => `Selector${kind}` === raw.type);
      const kind = named === 'Element' && isTrue(raw.scroll) ? 'ElementScroll' : named;
      if (!kind) note(id, `is left out, because Gleaner does not know its type, ${quoteValue(raw.type)}.`);
      if (safeColumnName(id) !== id)
        note(id, `is named “${safeColumnName(id)}”, because Gleaner adds a column of its name.`);
      const given = kind && kind !== 'SitemapXmlLink' ? checkedParts(id, raw.selector, note) : [];
      const parts = given.length ? given : [UNPICKED_SELECTOR];
      byId.set(id, { id, kind, parents: asTexts(raw.parentSelectors), parts, multiple: isTrue(raw.multiple), raw });
    }
  }
  return [...byId.values()];
}
