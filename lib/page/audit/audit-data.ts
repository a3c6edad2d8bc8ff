import { shorten } from '../../core/base/text';
import type { ListEvidence } from '../../core/model/list-evidence';
import type { List } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { buildDataTrees } from '../data-tree/build-trees';
import { type DataOrigin, detectPaging, startAddressFor } from '../data-tree/data-paging';
import { isPlausibleTotal } from '../detect/paging/find-total';
import { DataNode } from '../dom/json-path';
import { resolveUrl } from '../dom/link';
import { childrenOf } from '../dom/traversal';
import type { ParsedSource } from '../formats/source';
import {
  HAS_MORE_KEY,
  IS_LAST_KEY,
  NEXT_KEY,
  PAGE_KEY,
  PAGES_KEY,
  plainKey,
  TOTAL_KEY,
} from '../values/data/paging-keys';
import { selectMatches } from '../values/match';

/** Beside one of these, and with no key about paging, "total" is an order's sum. */
const RECORD_KEY = /^(currency|subtotal|tax|vat|shipping|discount|id$)/;
/** The objects beside a list in which APIs keep their paging. */
const WRAPPER = /meta|pag|info|links?$|cursors?$|^total$|^next$|^search|^continue$/;
const LAST_STEP = /(\.[\w$*-]+|\[[^\]]*\])$/;

interface Entry {
  /** The key as it is compared, and as the data spells it. */
  key: string;
  name: string;
  value: unknown;
}

const isRecord = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);
const wholeNumberOf = (value: unknown) =>
  /^\d+$/.test(String(value)) && !Array.isArray(value) ? Number(value) : undefined;

/** Reads what JSON or XML says about the length of its list. `items` is how many this answer has. */
export function auditData(
  source: ParsedSource,
  list: List,
  items: number,
  url: string,
  linkHeaderUrl?: string,
): ListEvidence {
  const entries = splitJsonPath(list.selector)
    ? entriesAround(source, list.selector)
    : source instanceof Document
      ? xmlEntries(source)
      : [];
  const find = (pattern: RegExp, test: (value: unknown) => boolean) =>
    entries.find(({ key, value }) => pattern.test(key) && test(value));
  const numberAt = (pattern: RegExp) =>
    wholeNumberOf(find(pattern, (value) => wholeNumberOf(value) !== undefined)?.value);
  const isBoolean = (value: unknown) => typeof value === 'boolean';
  const isFlag = ({ key, value }: Entry) => isBoolean(value) || (key.startsWith('has') && (value === 0 || value === 1));
  const says = ({ name, value }: Entry) => `${name}: ${shorten(String(value), 60)}`;

  const [more, last] = [
    entries.find((each) => HAS_MORE_KEY.test(each.key) && isFlag(each)),
    find(IS_LAST_KEY, isBoolean),
  ];
  const next =
    find(NEXT_KEY, (value) => !(value instanceof Object)) ??
    find(/^offset$/, (value) => typeof value === 'string' && /\D/.test(value));
  const flag = more ?? last;
  const hasMore = flag && !!flag.value === (flag === more);
  const nextUrl = resolveUrl(
    linkHeaderUrl ?? (/^(https?:\/\/|[/?])/.test(String(next?.value)) ? String(next?.value) : undefined),
    url,
  );

  const total = totalIn(entries, numberAt, items, !!next) ?? namedTotalOf(list, numberAt, items);
  const isTotal = total !== undefined && isPlausibleTotal(total, items, !!hasMore);
  const evidence: ListEvidence = { ...positionIn(entries, numberAt), total: isTotal ? total : undefined };
  if (hasMore === false) return { ...evidence, end: 'no-more-data' };
  if (flag) return { ...evidence, forward: { kind: 'data', says: says(flag) } };
  if (nextUrl) return { ...evidence, forward: { kind: 'link', url: nextUrl, label: next?.name ?? 'Link header' } };
  if (next?.value && next.value !== '0')
    return { ...evidence, forward: { kind: 'data', says: says(next), isCursor: true } };
  return next ? { ...evidence, end: 'no-more-data' } : evidence;
}

/** Adds the paging that the tree view would offer, so that a gap can be followed. */
export function withDataPaging(
  evidence: ListEvidence,
  source: ParsedSource,
  list: List,
  items: number,
  origin: DataOrigin,
): ListEvidence {
  const { forward, lastPage = 0, end } = evidence;
  if (end || (!forward && lastPage < 2)) return evidence;
  const trees = buildDataTrees(source);
  const { next } = detectPaging(trees, { path: list.selector, count: items }, origin);
  // A run takes a bare address for page 1, and would pass over a page where the count begins at 0.
  if (!next || startAddressFor({ next, post: origin.post }, trees, origin.url) !== origin.url) return evidence;
  return forward ? { ...evidence, forward: { ...forward, next } } : { ...evidence, next };
}

/** Reads `total_products` or `productCount` beside a list under the key `products`. */
function namedTotalOf({ selector }: List, numberAt: NumberAt, items: number): number | undefined {
  const name = plainKey(/(\w+)\W*$/.exec(selector)?.[1] ?? '').replace(/s$/, '');
  const total = name && name !== 'page' ? numberAt(new RegExp(`^(?:total${name}s|${name}s?count)$`)) : undefined;
  // Such a key may count this answer alone, so it proves nothing by agreeing.
  return total !== undefined && total > items ? total : undefined;
}

type NumberAt = (pattern: RegExp) => number | undefined;

/** Some APIs count pages from 0. The audit sees that from a list's first answer, and numbers are given here as they are. */
function positionIn(entries: Entry[], numberAt: NumberAt): Pick<ListEvidence, 'pageNo' | 'lastPage'> {
  const lastPage = numberAt(PAGES_KEY);
  // "number" is a page's only beside other keys about pages.
  const pageNo =
    lastPage === undefined && !entries.some(({ key }) => key.includes('page') || key === 'last')
      ? undefined
      : numberAt(PAGE_KEY);
  return { pageNo, lastPage };
}

function totalIn(entries: Entry[], numberAt: NumberAt, items: number, hasNextKey: boolean): number | undefined {
  // Elasticsearch says "gte" when it has stopped counting.
  if (entries.some(({ key, value }) => key === 'relation' && value !== 'eq')) return;
  const has = (pattern: RegExp) => entries.some(({ key }) => pattern.test(key));
  if (has(RECORD_KEY) && !hasNextKey && !has(/page|^(limit|offset|skip|start)$/)) return;
  const count = numberAt(/^count$/);
  // "count" is the whole list's in some APIs and this answer's in others.
  return (
    numberAt(/filtered$/) ??
    numberAt(TOTAL_KEY) ??
    (count !== undefined && count > items && (hasNextKey || items > 0) ? count : undefined)
  );
}

/** Returns the keys of the objects that hold the list, nearest first, with those of their paging objects. */
function entriesAround(source: ParsedSource, selector: string): Entry[] {
  const entries: Entry[] = [];
  const add = (object: Record<string, unknown>, depth: number) => {
    const own = Object.entries(object).map(([name, value]) => ({ name, value, key: plainKey(name) }));
    for (const entry of own) entries.push(entry);
    for (const { name, key, value } of own) {
      // These are `links: [{ rel: "next", href }]` and its like.
      for (const link of Array.isArray(value) && /^links?$/.test(key) ? value.filter(isRecord) : [])
        if ((link.rel ?? link.relation) === 'next')
          entries.push({ name: 'next', key: 'next', value: link.href ?? link.url });
      if (!isRecord(value) || !WRAPPER.test(key) || depth > 1) continue;
      // These are `total: { value }` and `next: { href }`.
      const inner = value.value ?? value.href ?? value.link ?? value.url ?? value.after;
      if (/^(total|next)$/.test(key) && inner !== undefined) entries.push({ name, key, value: inner });
      add(value, depth + 1);
    }
  };
  for (let path = selector; LAST_STEP.test(path) && splitJsonPath(path)?.path !== '$'; ) {
    path = path.replace(LAST_STEP, '').replace(/\.$/, '');
    const [holder, other] = /\*|\[\?/.test(splitJsonPath(path)?.path ?? '') ? [] : selectMatches(source, path);
    if (holder instanceof DataNode && !other && isRecord(holder.value)) add(holder.value, 0);
  }
  return entries;
}

/** Returns the simple elements near the root, such as OpenSearch's `totalResults`, and Atom's link to the next page. */
function xmlEntries({ documentElement: root }: Document): Entry[] {
  const holders = [
    root,
    ...childrenOf(root).filter(
      (each) =>
        each.localName === 'channel' || WRAPPER.test(plainKey(each.localName)) || each.querySelector('resumptionToken'),
    ),
  ];
  return holders
    .flatMap(childrenOf)
    .filter((each) => !each.childElementCount)
    .map((each) => {
      const name = each.getAttribute('rel') ?? each.localName;
      const text = (each.getAttribute('href') ?? each.textContent ?? '').trim();
      return { name, key: plainKey(name), value: text === 'true' || (text !== 'false' && text) };
    });
}
