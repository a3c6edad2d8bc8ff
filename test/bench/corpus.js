import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { build } from 'vite';
import { serve } from '../support/serve.js';

export const labelsOf = (folder, set) => JSON.parse(readFileSync(join(folder, `${set}.json`), 'utf8'));
export const htmlOf = (folder, { id }) => gunzipSync(readFileSync(join(folder, 'pages', `${id}.html.gz`))).toString();

/** A file of this folder as one script, whose exports become `bench`. */
export async function bundleForPage(file) {
  const lib = { entry: fileURLToPath(new URL(file, import.meta.url)), name: 'bench', formats: ['iife'] };
  const [bundle] = await build({ configFile: false, logLevel: 'error', build: { write: false, minify: false, lib } });
  return bundle.output[0].code;
}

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
