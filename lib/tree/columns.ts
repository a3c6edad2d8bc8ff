import { typeOf } from '../detect/columns/column-type';
import { META_COLUMNS } from '../recipe/field';
import type { Field } from '../recipe/schema';
import { unusedName } from '../words';
import { type Branch, branchesIn, valuesUnder } from './branch';

/** A CSV file gives all of its columns, and so does any flat list. */
const MOST_NESTED_COLUMNS = 40;
const WRAPPERS = /^(attributes|node|data|fields|properties|_source|rendered|props|pageProps|channel|href)$/;
const MARKUP = /<\/[a-z]+>|<(br|img|p)\b[^<>]*>|&(#\d+|#x[\da-f]+|amp|quot|nbsp);/i;
const IDENTIFIER = /(^|[\s_-])(id|sku|ean|isbn|gtin|zip|code)$/i;

/** What a feed's entry has, by the names that RSS and Atom give it. */
const FEED_COLUMNS = {
  title: /^title$/,
  link: /^link( href)?$/,
  date: /^(pubDate|published|dc:date)$/,
  updated: /^updated$/,
  author: /^(dc:creator|author( name)?)$/,
  summary: /^(description|summary)$/,
  content: /^(content|content:encoded)$/,
  categories: /^category( term)?$/,
  file: /^(enclosure url|link enclosure href)$/,
};

const keysBelow = (branch: Branch, rows?: Branch) =>
  rows && branch.path.startsWith(rows.path) ? branch.keys.slice(rows.keys.length) : branch.keys.slice(-2);

/** The column of a value, with its whole path as the selector. */
export function columnOf(branch: Branch, rows: Branch | undefined, taken: string[], called?: string): Field {
  const keys = keysBelow(branch, rows);
  const words = keys.filter((key) => !WRAPPERS.test(key));
  const wanted = called ?? ((words.length ? words : keys).join(' ').trim() || branch.label);
  const name = unusedName(wanted, [...taken, ...META_COLUMNS]);
  const texts = branch.values.map(String);
  const isRelative = /url|link|href/i.test(keys.at(-1) ?? '') && texts.some((text) => text.startsWith('/'));
  const read = isRelative ? 'link' : texts.some((text) => MARKUP.test(text)) ? 'plain' : undefined;
  const field = { name, selector: branch.path, ...(read && { read }) };
  if (read || IDENTIFIER.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'))) return field;
  const isNumber = texts.length > 0 && branch.values.every((value) => typeof value === 'number');
  return { ...field, ...(isNumber ? { type: 'number' } : typeOf(field, texts, '')) };
}

/** The columns that a person would want of these rows, or without rows, of the one thing. */
export function columnsFor(from: Branch, taken: string[]): Field[] {
  const values = valuesUnder(from);
  const named = (pattern: RegExp) =>
    branchesIn(from.children).find((each) => each.values.length && pattern.test(keysBelow(each, from).join(' ')));
  const isFeed = /^\/(rss|feed|rdf:RDF)\/.*(item|entry)$/.test(from.path);
  const isFlat = values.every(({ keys }) => keys.length <= from.keys.length + 1);
  const chosen: [Branch | undefined, string?][] = isFeed
    ? Object.entries(FEED_COLUMNS).map(([name, pattern]) => [named(pattern), name])
    : values
        .filter((each) => isFlat || each.values.length)
        .slice(0, isFlat ? undefined : MOST_NESTED_COLUMNS)
        .map((each) => [each]);
  const fields: Field[] = [];
  for (const [branch, name] of chosen)
    if (branch) fields.push(columnOf(branch, from, [...taken, ...fields.map((field) => field.name)], name));
  return fields;
}
