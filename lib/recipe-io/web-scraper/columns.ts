import { isOneOf } from '../../core/base/collections';
import type { Field, Link } from '../../core/recipe/schema';
import { cssString } from '../../page/select/css-syntax';
import { cleaningStepError } from '../validate/check-columns';
import { joinSelector, SCOPE_ITSELF, type SelectorParts, scopedTo, splitSelector } from './jquery';
import { type AddNote, asObject, asText, isTrue, quoteValue, type SitemapSelector, safeColumnName } from './selectors';

const MAX_PATTERN_LENGTH = 2000;

export const LINK_READS: Record<string, NonNullable<Link['read']> | 'click'> = {
  linkFromHref: 'link',
  linkFromInnerText: 'link:text',
  linkFromAttributes: 'link:attribute',
  linkFromInlineScript: 'link:script',
  linkFromRedirect: 'click',
};

/** Returns where a link's address is read from. */
export function linkReadOf({ id, kind, raw }: SitemapSelector, note: AddNote): (typeof LINK_READS)[string] {
  if (kind === 'PopupLink') return 'click';
  const type = asText(raw.linkType) || 'linkFromHref';
  if (Object.hasOwn(LINK_READS, type)) return LINK_READS[type] as 'link';
  note(
    id,
    `has a link type that Gleaner does not know, ${quoteValue(type)}. It takes any address that the element holds.`,
  );
  return 'link:any';
}

const tableColumns = ({ raw }: SitemapSelector) =>
  (Array.isArray(raw.columns) ? raw.columns : [])
    .map(asObject)
    .filter(({ extract, name }) => isTrue(extract) && asText(name).trim())
    .map(({ name, header }) => ({ name: safeColumnName(asText(name)), header: asText(header) }));

/** Returns the names that Web Scraper gives a selector's columns. With "version" 2 they have no suffixes. */
export function columnNamesOf(selector: SitemapSelector): string[] {
  const { id, kind = 'Element', raw } = selector;
  const isPlain = Number(raw.version) >= 2;
  if (kind === 'Table') return tableColumns(selector).map(({ name }) => name);
  if (kind === 'Image') return [isPlain ? safeColumnName(id) : `${id}-src`];
  if (kind === 'Link' || kind === 'PopupLink')
    return isPlain ? [safeColumnName(id)] : [safeColumnName(id), `${id}-href`];
  return isOneOf(kind, 'Text', 'HTML', 'ElementAttribute', 'Group') ? [safeColumnName(id)] : [];
}

/** Returns the fields of a link whose element is `at`. Without `read`, its address is known only on its target page. */
export function linkFields(link: SitemapSelector, at: SelectorParts, read?: string): Field[] {
  const [address = '', text] = columnNamesOf(link).reverse();
  const selector = joinSelector(at);
  return [
    ...(text ? [{ name: text, selector, read: 'all-text' }] : []),
    ...(read ? [{ name: address, selector, read }] : []),
  ];
}

/** `row` selects the table's row, and is absent if the row is the scope. */
export function tableFields(table: SitemapSelector, row?: string): Field[] {
  const headerRow = joinSelector(splitSelector(asText(table.raw.tableHeaderRowSelector) || 'thead tr'));
  return tableColumns(table).map(({ name, header }) => ({
    name,
    selector: joinSelector(
      scopedTo(row, [`:column(${cssString(header.replace(/\s+/g, ' '))} in ${cssString(headerRow)})`]),
    ),
    read: 'all-text',
  }));
}

/** Returns the field of a Text, HTML, Attribute, Image or Grouped selector, or none if it cannot give a value. */
export function valueFields(selector: SitemapSelector, note: AddNote, at = SCOPE_ITSELF): Field[] {
  const { id, kind, raw } = selector;
  const attribute = asText(raw.extractAttribute).trim();
  const isAttribute = /^[^\s"'>/=]+$/.test(attribute);
  if (!isAttribute && (kind === 'ElementAttribute' || (kind === 'Group' && attribute)))
    note(
      id,
      `reads no attribute, because ${attribute ? `${quoteValue(attribute)} is not the name of one` : 'it names none'}.`,
    );
  const field: Field = { name: columnNamesOf(selector)[0] as string, selector: joinSelector(at) };
  if (kind === 'Group')
    return [
      {
        ...field,
        selector: at.join(', '),
        read: isAttribute ? `group:@${attribute}` : 'group',
        clean: [{ do: 'default', text: '[]' }],
      },
    ];
  const spread = asText(raw.multipleType);
  if (spread && spread !== 'singleColumn') {
    note(
      id,
      `has a “multipleType” that Gleaner does not know, ${quoteValue(spread)}. Every match is kept, in one column.`,
    );
    field.all = true;
  }
  if (kind === 'Image') return [{ ...field, read: 'image:src', ...(isTrue(raw.downloadImage) && { save: true }) }];
  const pattern = asText(raw.regex);
  const step = { do: 'match', pattern, with: '$&' } as const;
  const error = pattern && (pattern.length > MAX_PATTERN_LENGTH ? 'is too long' : cleaningStepError(step));
  if (error) note(id, `keeps its whole text, because its regex ${error}.`);
  const clean = pattern && !error ? { clean: [step] } : undefined;
  if (kind === 'ElementAttribute') return isAttribute ? [{ ...field, read: `@${attribute}`, ...clean }] : [];
  // A Web Scraper pattern expects the white space of the markup, so it gets the raw text.
  return [{ ...field, read: kind === 'HTML' ? 'html' : clean ? 'raw-text' : 'all-text', ...clean }];
}
