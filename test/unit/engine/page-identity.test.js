import { expect, test } from 'vitest';
import { referrerFor } from '../../../lib/core/url/referrer';
import { withoutSessionId } from '../../../lib/core/url/session-id';
import { recipeOf, runOn } from '../support/memory-run.js';

const idOf = (n) => String(n * 7919).padStart(32, 'a');
const linksTo = (paths) => paths.map((path) => `<li><a href="${path}">Topic</a></li>`).join('');
const everyPage = (urls) =>
  recipeOf(
    { page: { fields: [{ name: 'title', selector: 'h1' }], links: [{ selector: 'a', to: 'page', all: true }] } },
    { urls, crawl: { maxPages: 50 } },
  );

test.for([
  ['a path parameter', (path, id) => path.replace(/\?|$/, `;jsessionid=${id}$&`)],
  ['a path segment', (path, id) => `/(S(${id}))${path}`],
  ...['PHPSESSID', 'sid', 'visitor'].map((name) => [
    name,
    (path, id) => `${path}${path.includes('?') ? '&' : '?'}${name}=${id}`,
  ]),
])('a new session id on each load makes no new page, and is sent: %s', async ([, withId]) => {
  for (const start of ['/', withId('/', idOf(0))]) {
    let loads = 0;
    const site = (path) => {
      const [, topic] = /t=(\d)/.exec(path) ?? [];
      if (topic && !path.includes('aaaa')) return { status: 403 };
      const id = idOf(++loads);
      return `<h1>${topic ?? 'Home'}</h1>${linksTo(['/', '/topic?t=1', '/topic?t=2'].map((each) => withId(each, id)))}`;
    };
    const { rows } = await runOn(site, everyPage([start]));
    expect(rows.slice(1)).toEqual([1, 2].map((n) => ({ title: `${n}`, at: `/topic?t=${n}` })));
  }
});

test.for([[(n) => `1${n}`], [idOf]])('a `sid` that identifies an item keeps its pages apart', async ([sidOf]) => {
  const site = (path) => {
    const [, sid] = /sid=(\w+)/.exec(path) ?? [];
    const links = sid ? [`/story?sid=${sid}`, `/print?sid=${sid}`] : [1, 2].map((n) => `/story?sid=${sidOf(n)}`);
    return `<h1>${path}</h1>${linksTo(links)}`;
  };
  const { rows, asked } = await runOn(site, everyPage());
  expect([rows.length, asked.length]).toEqual([5, 5]);
});

test.for([
  [true, ['/', '/#page=2']],
  [undefined, ['/']],
])('with live %s, a list’s fragments make the pages %j', async ([live, wanted]) => {
  const recipe = everyPage();
  recipe.pages.page.live = live;
  const { rows } = await runOn(
    (path) => `<h1>${path}</h1>${linksTo(['#page=2', '#comments', '#utm_source=a'])}`,
    recipe,
  );
  expect(rows.map(({ at }) => at)).toEqual(wanted);
});

test.for([
  ['https://shop.test/a.png', undefined, 'https://shop.test/list?q=1'],
  ['https://cdn.test/a.png', undefined, 'https://shop.test/'],
  ['https://cdn.test/a.png', 'unsafe-url', 'https://shop.test/'],
  ['http://shop.test/a.png', undefined, undefined],
  ['https://shop.test/a.png', 'no-referrer', undefined],
  ['https://shop.test/a.png', 'origin', 'https://shop.test/'],
  ['https://cdn.test/a.png', 'same-origin', undefined],
])('%s under the policy %s gets the Referer %s', ([file, policy, wanted]) => {
  expect(referrerFor(file, { url: 'https://me:secret@shop.test/list?q=1#top', policy })).toBe(wanted);
});

test('a number that is half of a session id stays if the other half is missing', () => {
  expect(withoutSessionId('https://a.test/f?CFID=12&CFTOKEN=99&t=1')).toBe('https://a.test/f?t=1');
  expect(withoutSessionId('https://a.test/f?cfid=12')).toBe('https://a.test/f?cfid=12');
});
