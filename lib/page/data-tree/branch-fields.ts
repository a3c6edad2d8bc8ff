import { shareOf } from '../../core/base/collections';
import { unusedName } from '../../core/base/text';
import { META_COLUMNS } from '../../core/recipe/field';
import type { Field } from '../../core/recipe/schema';
import { inferColumnType } from '../detect/columns/column-type';
import { type DataBranch, valueBranchesOf, walkBranches } from './branch';

/** Only nested data is limited. A CSV file or any other flat list keeps all of its columns. */
const MAX_NESTED_COLUMNS = 40;
const WRAPPERS = /^(attributes|node|data|fields|properties|_source|rendered|props|pageProps|channel|href)$/;
const MARKUP = /<\/(p|div|a|span|li|b|i|em|strong|h\d)>/i;
const HTML_KEYS = /^(rendered|content:encoded)$|html$/i;
const IDENTIFIER = /(^|[\s_-])(id|sku|ean|isbn|gtin|zip|code)$/i;

const FEED = /^\/(rss|feed|rdf:RDF)\/.*(item|entry)$/;

/** The usual columns of a feed entry, each with the element names that RSS and Atom use for it. */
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

const keysBelow = (branch: DataBranch, rows?: DataBranch) =>
  rows && branch.path.startsWith(rows.path) ? branch.keys.slice(rows.keys.length) : branch.keys.slice(-2);

/** Returns the field that reads a branch. Its selector is the branch's absolute path. */
export function fieldForBranch(
  branch: DataBranch,
  rows: DataBranch | undefined,
  taken: string[],
  preferredName?: string,
): Field {
  const keys = keysBelow(branch, rows);
  const words = keys.filter((key) => !WRAPPERS.test(key));
  const wanted = preferredName ?? ((words.length ? words : keys).join(' ').trim() || branch.label);
  const name = unusedName(wanted, [...taken, ...META_COLUMNS]);
  const texts = branch.values.map(String);
  const isRelative = /url|link|href/i.test(keys.at(-1) ?? '') && texts.some((text) => text.startsWith('/'));
  const isEntryText = FEED.test(rows?.path ?? '') && /^(description|summary|content)$/.test(branch.label);
  // Most values must contain markup, because a single title may just mention a tag.
  const isMarkup = isEntryText || HTML_KEYS.test(branch.label) || shareOf(texts, (text) => MARKUP.test(text)) > 0.5;
  const read = isRelative ? 'link' : isMarkup ? 'plain' : undefined;
  const field = { name, selector: branch.path, ...(read && { read }) };
  if (read || IDENTIFIER.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'))) return field;
  const isNumber = texts.length > 0 && branch.values.every((value) => typeof value === 'number');
  return { ...field, ...(isNumber ? { type: 'number' } : inferColumnType(field, texts, '')) };
}

/** Returns the default columns for the rows at `from`, or for the single object there. */
export function defaultFieldsFor(from: DataBranch, taken: string[]): Field[] {
  const chosen =
    (FEED.test(from.path) && feedEntryBranches(from)) || itemBranches(from).map((each): NamedBranch => [each]);
  const fields: Field[] = [];
  for (const [branch, name] of chosen)
    fields.push(fieldForBranch(branch, from, [...taken, ...fields.map((field) => field.name)], name));
  return fields;
}

type NamedBranch = [branch: DataBranch, name?: string];

function feedEntryBranches(entry: DataBranch): NamedBranch[] | undefined {
  const filled = [...walkBranches(entry.children)].filter(({ values }) => values.length);
  const standard = Object.entries(FEED_COLUMNS).flatMap(([name, pattern]): NamedBranch[] => {
    const found = filled.find((each) => pattern.test(keysBelow(each, entry).join(' ')));
    return found ? [[found, name]] : [];
  });
  // A Google Shopping feed keeps its product data under the `g:` prefix.
  const productData = valueBranchesOf(entry).filter(({ label }) => label.startsWith('g:'));
  return standard.length > 1 ? [...standard, ...productData.map((each): NamedBranch => [each])] : undefined;
}

function itemBranches(item: DataBranch): DataBranch[] {
  const values = valueBranchesOf(item);
  if (values.every(({ keys }) => keys.length <= item.keys.length + 1)) return values;
  const filled = values.filter((each) => each.values.length);
  const isUninformative = ({ values: some }: DataBranch) =>
    some.every((value) => /^(true|false)$/.test(String(value))) || (some.length > 2 && new Set(some).size === 1);
  const kept = new Set(
    filled.toSorted((a, b) => Number(isUninformative(a)) - Number(isUninformative(b))).slice(0, MAX_NESTED_COLUMNS),
  );
  return filled.filter((each) => kept.has(each));
}
