import { shorten } from '../../core/base/words';
import { META_COLUMNS, NOWHERE } from '../../core/recipe/field';
import { selectorFault } from '../../page/select/select';
import { type Parts, partsOf, written } from './jquery';

export type Note = (id: string, says: string) => void;
export type Raw = Record<string, unknown>;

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
export interface Selector {
  id: string;
  /** Absent for a type that Gleaner does not know. */
  kind?: (typeof KINDS)[number];
  parents: string[];
  parts: Parts;
  multiple: boolean;
  raw: Raw;
}

export const ROOT = '_root';

export const isOn = (value: unknown) => String(value).toLowerCase() === 'true';
export const textIn = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');
export const textsIn = (value: unknown) => [value].flat().map(textIn).filter(Boolean);
export const rawOf = (value: unknown): Raw => (typeof value === 'object' && value ? (value as Raw) : {});
export const quoted = (value: unknown) => `“${shorten(textIn(value), 60)}”`;
export const columnName = (name: string) => (META_COLUMNS.some((meta) => meta === name) ? name.slice(1) : name);

/** Nothing, with a note, for a selector that is empty or not valid. */
export function checkedParts(id: string, given: unknown, note: Note, what = 'selector'): Parts {
  const parts = partsOf(textIn(given));
  const fault = parts.length ? selectorFault(written(parts)) : 'is empty';
  if (fault) note(id, `finds nothing, because its ${what} ${fault}.`);
  return fault ? [] : parts;
}

export function selectorsOf(entries: unknown[], note: Note): Selector[] {
  const byId = new Map<string, Selector>();
  for (const [i, raw] of entries.map(rawOf).entries()) {
    const id = textIn(raw.id);
    if (!id.trim() || id === ROOT) note(`number ${i + 1}`, 'is left out, because it has no id of its own.');
    else if (byId.has(id)) note(id, 'is there twice. As in Web Scraper, the first counts.');
    else {
      const named = KINDS.find((kind) => `Selector${kind}` === raw.type);
      const kind = named === 'Element' && isOn(raw.scroll) ? 'ElementScroll' : named;
      if (!kind) note(id, `is left out, because Gleaner does not know its type, ${quoted(raw.type)}.`);
      if (columnName(id) !== id) note(id, `is named “${columnName(id)}”, because Gleaner adds a column of its name.`);
      const given = kind && kind !== 'SitemapXmlLink' ? checkedParts(id, raw.selector, note) : [];
      const parts = given.length ? given : [NOWHERE];
      byId.set(id, { id, kind, parents: textsIn(raw.parentSelectors), parts, multiple: isOn(raw.multiple), raw });
    }
  }
  return [...byId.values()];
}
