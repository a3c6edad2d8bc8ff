import { expect, test } from 'vitest';
import { crawlSettings } from '../../../lib/core/recipe/crawl-settings';
import { sitesOf } from '../../../lib/core/recipe/recipe-sites';
import { extract } from '../../../lib/page/extract/extract';
import { followingWithinSite } from '../../../lib/runtime/background/readers/follow-within-site';
import { parseResponse } from '../../../lib/runtime/fetch/parse-response';
import { openSource } from '../../../lib/runtime/panel/open-source';
import { RobotsChecker } from '../../../lib/runtime/panel/robots-check';
import { createSitemapPreviewer } from '../../../lib/runtime/panel/sitemap-preview';
import { draftPolicyOf, recipeWithPolicy } from '../../../lib/runtime/rpc/draft-policy';
import { ORIGIN, recipeOf } from '../support/memory-run';
import { parsed } from '../support/parsed';

/** A draft reader for files in memory. Its answers go through JSON, as a runtime message does. */
function readerOf(files) {
  const requests = [];
  async function read(request) {
    requests.push(request);
    const file = files[request.url] ?? { status: 404, problem: { reason: 'http', message: 'HTTP 404' } };
    return JSON.parse(JSON.stringify(parseResponse({ finalUrl: request.url, status: 200, ...file }, request)));
  }
  return { read, requests };
}

test('the background gets a draft’s pace, login setting and sites, without its addresses', () => {
  const crawl = { concurrency: 1, delayMs: 2000, login: false, sites: ['cdn.example', '*'] };
  const urls = ['https://www.shop.example/secret', 'http://127.0.0.1:8080/', 'http://[::1]/', 'http://localhost/'];
  const recipe = { ...recipeOf({ page: {} }, { crawl }), start: { urls, page: 'page' } };
  const message = JSON.stringify(draftPolicyOf(recipe, 7));
  const received = recipeWithPolicy(JSON.parse(message));
  expect(sitesOf(received)).toEqual(sitesOf(recipe));
  expect(crawlSettings(received)).toMatchObject({ concurrency: 1, delayMs: 2000, login: false, robots: false });
  expect(message).not.toContain('secret');
});

test('without a host permission, redirects are followed only under a policy that names the one site', async () => {
  const send = followingWithinSite(async (job) => job);
  const job = { sources: 'http: https:', redirect: 'manual' };
  expect(await send({ ...job, url: ORIGIN })).toMatchObject({
    redirect: 'follow',
    sources: 'http://shop.example:* https://shop.example:* http://*.shop.example:* https://*.shop.example:*',
  });
  expect(await send({ ...job, url: 'http://[::1]/' })).toMatchObject(job);
});

test('a data source is requested in its page type’s encoding, and keeps its media type and Link header', async () => {
  const { read, requests } = readerOf({ [ORIGIN]: { text: 'a\n1', mime: 'text/csv', linked: '/2' } });
  expect(await openSource(read, ORIGIN, { encoding: 'big5' })).toMatchObject({ format: 'csv', linked: '/2' });
  expect(requests).toEqual([{ kind: 'text', url: ORIGIN, format: 'any', encoding: 'big5' }]);
});

test('robots.txt is read once, and only on the recipe’s sites', async () => {
  const other = 'https://other.example';
  const page = { links: [{ selector: 'a', to: 'item', all: true }] };
  const values = extract(parsed(`<a href="/item/1">Jug</a><a href="${other}/item/2">Cup</a>`), page, ORIGIN);
  const samples = new Map([
    ['list', { type: 'page', url: ORIGIN, page, values }],
    ['item', { type: 'item', url: `${other}/item/2`, page: {}, values: extract(parsed(''), {}, other) }],
  ]);
  const { read, requests } = readerOf({ [`${ORIGIN}/robots.txt`]: { text: 'User-agent: *\nDisallow: /item' } });
  const checker = new RobotsChecker();
  const check = () => checker.check(recipeOf({ page, item: {} }), samples, read);
  expect([(await check()).refused, (await check()).refused]).toEqual([['the “item” page'], ['the “item” page']]);
  expect(requests.map(({ url }) => url)).toEqual([`${ORIGIN}/robots.txt`]);
});

test('a sitemap’s preview finds the usual file when robots.txt fails, and reads each file once', async () => {
  const { read, requests } = readerOf({
    [`${ORIGIN}/robots.txt`]: { status: 500, problem: { reason: 'http', message: 'HTTP 500' } },
    [`${ORIGIN}/sitemap.xml`]: { mime: 'text/xml', text: `<urlset><url><loc>${ORIGIN}/a</loc></url></urlset>` },
  });
  const preview = createSitemapPreviewer();
  const recipe = recipeOf({ page: {} }, { sitemap: '/' });
  await preview(recipe, read);
  expect(await preview(recipe, read)).toEqual({ summary: '1 page.', example: `${ORIGIN}/a` });
  expect(requests).toHaveLength(2);
});
