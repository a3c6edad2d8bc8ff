import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { serve } from '../support/serve.js';

export const labelsOf = (folder, set) => JSON.parse(readFileSync(join(folder, `${set}.json`), 'utf8'));
export const htmlOf = (folder, { id }) => gunzipSync(readFileSync(join(folder, 'pages', `${id}.html.gz`))).toString();

export function share(things, test) {
  const hits = things.filter(test).length;
  return `${hits}/${things.length} (${((100 * hits) / things.length).toFixed(1)}%)`;
}

export const percentile = (numbers, p) =>
  Math.round(numbers.toSorted((a, b) => a - b)[Math.ceil(p * numbers.length) - 1]);

/** Serves the labelled list pages of a corpus folder, each at /ID. */
export async function serveCorpus(folder) {
  const pages = labelsOf(folder, 'lists').filter((page) => page.records);
  const server = await serve(({ pathname }) => {
    const page = pages.find(({ id }) => pathname === `/${id}`);
    if (!page) return;
    // The policy keeps a page from leaving or asking for anything, which would only be refused.
    const headers = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:" };
    return { headers, body: htmlOf(folder, page).replace(/<meta[^>]+http-equiv=["']?refresh[^>]*>/gi, '') };
  });
  return { pages, server };
}
