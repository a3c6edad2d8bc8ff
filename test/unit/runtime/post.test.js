import { expect, test } from 'vitest';
import { assertGatewayCanRead } from '../../../lib/core/model/gateway';
import { hasGaps } from '../../../lib/core/model/verdict';
import { parsePost, postRequestFor } from '../../../lib/core/recipe/post';
import { buildDataTrees } from '../../../lib/page/data-tree/build-trees';
import { detectDataTable } from '../../../lib/page/data-tree/detect-data';
import { DataNode } from '../../../lib/page/dom/json-path';
import { reviewRecipe } from '../../../lib/recipe-io/import/review';
import { buildScrapyProject } from '../../../lib/recipe-io/scrapy/project';
import { parseTypedPost } from '../../../lib/recipe-io/validate/check-post';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { sendPost } from '../../../lib/runtime/background/readers/send-post';
import { personalPartsOf } from '../../../lib/runtime/panel/personal-parts';
import { ORIGIN, recipeOf, runOn } from '../support/memory-run';

const ALL = Array.from({ length: 7 }, (_, id) => ({ id, name: `Lamp ${id}` }));
const from = (start) => ALL.slice(start, start + 3);
const posting = (post, more) =>
  recipeOf({ page: { format: 'json', post, fields: [{ name: 'a', selector: '$.a' }], ...more } });
const onlyNumber = (value) => (typeof value === 'number' ? value : 99);

test.each([
  [
    '{"q":"lamp","paging":{"page":0}}',
    (body) => ({ items: from(3 * onlyNumber(JSON.parse(body).paging.page)) }),
    'paging.page',
  ],
  [
    'q=a&q=b&start=0',
    (body) => ({ data: from(Number(/^q=a&q=b&start=(\d+)$/.exec(body)[1])), recordsTotal: 7 }),
    'start',
  ],
  [
    'query Lamps($after: Int) { lamps(after: $after) { nodes { id name } pageInfo { endCursor } } }',
    (body) => {
      const start = onlyNumber(JSON.parse(body).variables.after ?? 0);
      const pageInfo = { endCursor: start < 6 ? start + 3 : null, hasNextPage: start < 6 };
      return { data: { lamps: { nodes: from(start), pageInfo } } };
    },
    'variables.after',
  ],
])('the paging in %s is found and followed', async (text, answer, param) => {
  const post = parseTypedPost(text);
  const answerAt = (path) => {
    const { url, body } = postRequestFor(ORIGIN + path, post);
    expect(url).toBe(`${ORIGIN}/`);
    return answer(body);
  };
  const page = detectDataTable(buildDataTrees(new DataNode(answerAt('/'))), 'json', { url: `${ORIGIN}/`, post });
  expect(page.next.param).toBe(param);
  const site = (path) => ({ text: JSON.stringify(answerAt(path)), mime: 'application/json' });
  const { rows, run } = await runOn(site, recipeOf({ page: { ...page, post } }));
  expect(rows.map(({ name }) => name)).toEqual(ALL.map(({ name }) => name));
  expect(hasGaps(run)).toBe(false);
});

test.each([
  'mutation { wipe }',
  '{"query":"# }\\nquery A { a } mutation B { wipe }","operationName":"B"}',
  '[{"query":"{ a }"},{"query":"mutation{wipe}"}]',
  'query=mutation%7Bwipe%7D',
  '{"operationName":"A","extensions":{"persistedQuery":{"sha256Hash":"1"}}}',
])('%s is refused as a mutation', (text) => {
  expect(() => validateRecipe(posting(parsePost(text)))).toThrow(/mutation, and Gleaner only reads/);
});

test('a query may search for the word', () => {
  for (const text of ['{ genes(kind: "mutation {") { mutation } }', '{"query":"mutation"}'])
    expect(() => parseTypedPost(text)).not.toThrow();
});

test('a body goes only to addresses that the recipe spells out', () => {
  const post = { json: {} };
  expect(() => validateRecipe(posting(post, { next: { selector: '$.next' } }))).toThrow(/must go by "cursor"/);
  expect(() => validateRecipe(posting(post, { links: [{ selector: '$.url', to: 'page' }] }))).toThrow(
    /needs an "address"/,
  );
  expect(() => validateRecipe(posting({ json: {}, form: {} }))).toThrow(/exactly one/);
});

test('a mutation or an action cannot come in through the address', async () => {
  const problemOf = async (query, post) =>
    (await sendPost({ url: `${ORIGIN}/?${query}` }, post, [], () => expect.unreachable())).problem.message;
  expect(await problemOf('query=mutation{wipe}', { json: { query: '{ a }' } })).toMatch(/mutation/);
  expect(await problemOf('id=7', { form: { action: 'delete', id: '' } })).toMatch(/looks like an action/);
});

test.each([
  [307, `${ORIGIN}/v2`, { redirectTo: `${ORIGIN}/v2?page=2` }],
  [302, `${ORIGIN}/v2`, { problem: { reason: 'redirects' } }],
  [308, 'https://other.example/', { problem: { reason: 'forbidden' } }],
])('a redirect with status %i to %s', async (status, redirectTo, expected) => {
  const hop = await sendPost({ url: `${ORIGIN}/?page=2` }, { json: { page: 1 } }, [], async () => ({
    status,
    redirectTo,
  }));
  expect(hop).toMatchObject(expected);
  expect(!!hop.redirectTo).toBe(!hop.problem);
});

test('the review shows the body, sharing can leave it out, and what cannot post says so', () => {
  const recipe = validateRecipe(posting({ form: { q: 'my name' } }));
  expect(reviewRecipe(recipe).find(({ topic }) => topic === 'Posts').text).toContain('a form: q=my+name');
  expect(validateRecipe(personalPartsOf(recipe).at(-1).leaveOut(recipe)).pages.page.post).toEqual({ ask: true });
  expect(() => assertGatewayCanRead(recipe)).toThrow(/POST/);
  expect(() => buildScrapyProject(recipe)).toThrow(/cannot be exported/);
});
