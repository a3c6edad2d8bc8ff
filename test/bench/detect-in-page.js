// Runs in a blank tab, on parsed copies of saved pages.
import { deriveRows } from '../../lib/engine/rows/derive.ts';
import { detect } from '../../lib/page/detect/detect';
import { readArticlePart } from '../../lib/page/extract/article-part';
import { extract, extractContent } from '../../lib/page/extract/extract';
import { distinct, ENOUGH, pair } from './agreement.js';
import { redeploy } from './redeploy.js';

export { play } from './pick-in-page.js';

const parse = (html) => new DOMParser().parseFromString(html, 'text/html');

function timed(document, url) {
  const start = performance.now();
  detect(document, url);
  return performance.now() - start;
}

export const isStory = (html, { url }) => !!readArticlePart(parse(html), 'text', url);

export const timeOf = (html, { url }) => timed(parse(html), url);

/** The times for the page as it is, with its body ten times over, and with ten times its items. */
export function growthOf(html, { url, items }) {
  const [whole, listed] = [parse(html), parse(html)];
  const body = [...whole.body.childNodes];
  const members = [...listed.querySelectorAll(items)];
  for (let n = 1; n < 10; n++) {
    whole.body.append(...body.map((node) => node.cloneNode(true)));
    members.at(-1).after(...members.map((item) => item.cloneNode(true)));
  }
  return [parse(html), whole, listed].map((document) => timed(document, url));
}

const rowsOf = (document, page, url) => (extract(document, page, url).lists[0] ?? []).map((item) => item.fields);

function areRight(rows, records) {
  const keys = Object.keys(records[0]).map((name) => records.map((record) => record[name]));
  const columns = (rows[0] ?? []).map((_, n) => rows.map((row) => row[n]));
  const common = (key, column) => pair(key, column).filter((at) => at >= 0).length;
  return keys
    .filter((key) => distinct(key) >= 0.7 * records.length)
    .some((key) => columns.some((column) => common(key, column) >= ENOUGH * Math.max(records.length, rows.length)));
}

/** Whether a page type, or the detected one, is right on the page and still is after a redeploy. */
export function durabilityOf(html, { url, items, records }, picked) {
  const document = parse(html);
  const page = picked ?? detect(document, url).page;
  const before = rowsOf(document, page, url);
  if (!areRight(before, records)) return;
  const { hashed } = redeploy(document, [...document.querySelectorAll(items)]);
  const after = rowsOf(document, page, url);
  const known = new Set(before.map(String));
  const cells = after.length === before.length - 1 && after.every((row) => known.has(String(row)));
  return { hashed, rows: areRight(after, records.slice(1)), cells, page };
}

/** What the audit says of a page, for its detected list without `next` and `total`. A page without a list is one item. */
export async function auditOf(html, { url }) {
  const { lists = [{ selector: 'body', fields: [{ name: 'text', selector: ':scope' }] }] } = detect(
    parse(html),
    url,
  ).page;
  const timeOfReading = (audit) => {
    const start = performance.now();
    const content = extractContent(parse(html), { lists }, url, { audit });
    return [performance.now() - start, content];
  };
  const [[plainMs], [auditedMs, content]] = [timeOfReading(), timeOfReading('always')];
  const recipe = { version: 1, name: 'Audit', start: { urls: [url], page: 'list' }, pages: { list: { lists } } };
  const source = async (keys) => keys.map(() => ({ contents: [content] }));
  const { paging } = await deriveRows({ recipe, starts: () => [{ url }], source }, () => {});
  return { ...paging.audit, plainMs, auditedMs };
}
