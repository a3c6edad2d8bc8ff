// Runs in a blank tab, on parsed copies of saved pages.

import { deriveRows } from '../../lib/engine/rows/derive.ts';
import { detect } from '../../lib/page/detect/detect';
import { withDomCache } from '../../lib/page/dom/dom-cache';
import { readArticlePart } from '../../lib/page/extract/article-part';
import { extract } from '../../lib/page/extract/extract';
import { parseResponse } from '../../lib/runtime/fetch/parse-response';
import { distinct, ENOUGH, pair } from './agreement.js';
import { redeploy } from './redeploy.js';

export { play } from './pick-in-page.js';

const parse = (html) => new DOMParser().parseFromString(html, 'text/html');

/** Does all that a run does with a response. Without `mode`, the list is not audited. */
function timedRead(text, url, page, mode) {
  const start = performance.now();
  const request = { kind: 'page', url, page, visit: { type: 'list', auditsList: mode } };
  const { content } = parseResponse({ text, finalUrl: url, status: 200, mime: 'text/html' }, request);
  return { content, ms: performance.now() - start };
}

/** Returns the milliseconds that reading all the pages takes without and with their audits. Each page counts with its best of five rounds. */
export function auditCostOf(pages) {
  // The two ways take turns on each page, so that a change in the machine's load hits both.
  const timesOf = ({ text, url, page, mode }) => [undefined, mode].map((each) => timedRead(text, url, page, each).ms);
  const rounds = Array.from({ length: 5 }, () => pages.map(timesOf));
  return [0, 1].map((way) => pages.reduce((sum, _, i) => sum + Math.min(...rounds.map((round) => round[i][way])), 0));
}

function timed(document, url) {
  const start = performance.now();
  detect(document, url);
  return performance.now() - start;
}

export const isStory = (html, { url }) => withDomCache(() => !!readArticlePart(parse(html), 'text', url));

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
  const page = { lists };
  const rounds = Array.from({ length: 3 }, () => {
    // An unrelated page comes first, so that the first audit can skip nothing.
    timedRead('<p>Other</p>', url, {}, 'always');
    return [undefined, 'always', 'always'].map((mode) => timedRead(html, url, page, mode));
  });
  const [plain, first, sibling] = [0, 1, 2].map((i) => rounds.map((round) => round[i]).sort((a, b) => a.ms - b.ms)[0]);
  const { content } = first;
  if (JSON.stringify(content) !== JSON.stringify(sibling.content)) throw new Error(`A second audit of ${url} differs`);
  const recipe = { version: 1, name: 'Audit', start: { urls: [url], page: 'list' }, pages: { list: { lists } } };
  const source = async (keys) => keys.map(() => ({ contents: [content] }));
  const { paging } = await deriveRows({ recipe, starts: () => [{ url }], source }, () => {});
  return { ...paging.audit, plainMs: plain.ms, firstMs: first.ms, siblingMs: sibling.ms };
}
