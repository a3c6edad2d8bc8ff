import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { serve } from '../support/serve.js';

/** Serves the labelled list pages of a corpus folder, each at /ID. */
export async function serveCorpus(folder) {
  const pages = JSON.parse(readFileSync(join(folder, 'lists.json'), 'utf8')).filter((page) => page.records);
  const server = await serve(({ pathname }) => {
    const page = pages.find(({ id }) => pathname === `/${id}`);
    if (!page) return;
    // The policy keeps a page from leaving or asking for anything, which would only be refused.
    const headers = { 'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:" };
    const html = gunzipSync(readFileSync(join(folder, 'pages', `${page.id}.html.gz`))).toString();
    return { headers, body: html.replace(/<meta[^>]+http-equiv=["']?refresh[^>]*>/gi, '') };
  });
  return { pages, server };
}
