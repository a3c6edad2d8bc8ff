import type { Field, Link } from '../../core/recipe/schema';
import { cssString } from '../../page/select/css';
import { stepFault } from '../validate/check-columns';
import { inside, type Parts, partsOf, SELF, written } from './jquery';
import { columnName, isOn, type Note, quoted, rawOf, type Selector, textIn } from './selectors';

const LONGEST_PATTERN = 2000;

export const LINK_READS: Record<string, NonNullable<Link['read']> | 'click'> = {
  linkFromHref: 'link',
  linkFromInnerText: 'link:text',
  linkFromAttributes: 'link:attribute',
  linkFromInlineScript: 'link:script',
  linkFromRedirect: 'click',
};

/** Where a link's address is. */
export function linkRead({ id, kind, raw }: Selector, note: Note): (typeof LINK_READS)[string] {
  if (kind === 'PopupLink') return 'click';
  const type = textIn(raw.linkType) || 'linkFromHref';
  if (Object.hasOwn(LINK_READS, type)) return LINK_READS[type] as 'link';
  note(id, `has a link type that Gleaner does not know, ${quoted(type)}. It takes any address that the element holds.`);
  return 'link:any';
}

const tableColumns = ({ raw }: Selector) =>
  (Array.isArray(raw.columns) ? raw.columns : [])
    .map(rawOf)
    .filter(({ extract, name }) => isOn(extract) && textIn(name).trim())
    .map(({ name, header }) => ({ name: columnName(textIn(name)), header: textIn(header) }));

/** The names that Web Scraper gives a selector's columns. Those of "version" 2 have no endings. */
export function namesOf(selector: Selector): string[] {
  const { id, kind = 'Element', raw } = selector;
  const isPlain = Number(raw.version) >= 2;
  if (kind === 'Table') return tableColumns(selector).map(({ name }) => name);
  if (kind === 'Image') return [isPlain ? columnName(id) : `${id}-src`];
  if (kind === 'Link' || kind === 'PopupLink') return isPlain ? [columnName(id)] : [columnName(id), `${id}-href`];
  return /^(Text|HTML|ElementAttribute|Group)$/.test(kind) ? [columnName(id)] : [];
}

/** The fields of a link whose element is `at`. Without `read`, its address is known only on its target. */
export function linkFields(link: Selector, at: Parts, read?: string): Field[] {
  const [address = '', text] = namesOf(link).reverse();
  const selector = written(at);
  return [
    ...(text ? [{ name: text, selector, read: 'all-text' }] : []),
    ...(read ? [{ name: address, selector, read }] : []),
  ];
}

/** `row` is the table's row, unless that is the scope. */
export function tableFields(table: Selector, row?: string): Field[] {
  const headerRow = written(partsOf(textIn(table.raw.tableHeaderRowSelector) || 'thead tr'));
  return tableColumns(table).map(({ name, header }) => ({
    name,
    selector: written(inside(row, [`:column(${cssString(header.replace(/\s+/g, ' '))} in ${cssString(headerRow)})`])),
    read: 'all-text',
  }));
}

/** The field of a Text, HTML, Attribute, Image or Grouped selector. None if it can give nothing. */
export function valueFields(selector: Selector, note: Note, at = SELF): Field[] {
  const { id, kind, raw } = selector;
  const attribute = textIn(raw.extractAttribute).trim();
  const isAttribute = /^[^\s"'>/=]+$/.test(attribute);
  if (!isAttribute && (kind === 'ElementAttribute' || (kind === 'Group' && attribute)))
    note(
      id,
      `reads no attribute, because ${attribute ? `${quoted(attribute)} is not the name of one` : 'it names none'}.`,
    );
  const field: Field = { name: namesOf(selector)[0] as string, selector: written(at) };
  if (kind === 'Group')
    return [
      {
        ...field,
        selector: at.join(', '),
        read: isAttribute ? `group:@${attribute}` : 'group',
        clean: [{ do: 'default', text: '[]' }],
      },
    ];
  const spread = textIn(raw.multipleType);
  if (spread && spread !== 'singleColumn') {
    note(id, `has a “multipleType” that Gleaner does not know, ${quoted(spread)}. Every match is kept, in one column.`);
    field.all = true;
  }
  if (kind === 'Image') return [{ ...field, read: 'image:src', ...(isOn(raw.downloadImage) && { save: true }) }];
  const pattern = textIn(raw.regex);
  const step = { do: 'match', pattern, with: '$&' } as const;
  const fault = pattern && (pattern.length > LONGEST_PATTERN ? 'is too long' : stepFault(step));
  if (fault) note(id, `keeps its whole text, because its regex ${fault}.`);
  const clean = pattern && !fault ? { clean: [step] } : undefined;
  if (kind === 'ElementAttribute') return isAttribute ? [{ ...field, read: `@${attribute}`, ...clean }] : [];
  // A pattern was written for the white space of the markup.
  return [{ ...field, read: kind === 'HTML' ? 'html' : clean ? 'raw-text' : 'all-text', ...clean }];
}
