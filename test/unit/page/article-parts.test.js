import { describe, expect, test } from 'vitest';
import { ARTICLE_FIELDS } from '../../../lib/core/recipe/site-recipes';
import { detect } from '../../../lib/page/detect/detect';
import { extract } from '../../../lib/page/extract/extract';
import { jsonLd } from '../../sites/single-pages.js';
import { parsed } from '../support/parsed';

const URL = 'https://coast.example/harbour-wall';
const HEADLINE = 'Harbour wall gives way';
const times = (length, make) => Array.from({ length }, (_, i) => make(i)).join('');
const sentence = (n) =>
  `Report ${n} says that the wall, which has stood for two hundred years, will need new stones before the winter, and that the boats must lie elsewhere until the work is done.`;
const text = (count, from = 0) => times(count, (i) => `<p>${sentence(from + i)}</p>`);
const meta = (name, content) => `<meta name="${name}" content="${content}">`;
const story = (byline, { head = '', after = '', title = HEADLINE, body = text(5) } = {}) =>
  `<html lang="en"><head>${head}</head><body><main><article><h1>${title}</h1>${byline}<div>${body}</div></article>${after}</main></body></html>`;
const teasers = (count) =>
  times(
    count,
    (i) =>
      `<div class="card"><h2><a href="/story-${i}">Story ${i} about the harbour and its boats</a></h2><span class="author">Tom Reed</span><time>${i + 1} May 2026</time><p>${sentence(i)} ${sentence(i + 50)}</p></div>`,
  );

function partsOf(html, url = URL) {
  const { fields } = extract(parsed(html), { fields: ARTICLE_FIELDS }, url);
  return Object.fromEntries(ARTICLE_FIELDS.map(({ name }, i) => [name, fields[i]]));
}

const DATED = '<time>3 March 2026</time>';
const PUBLISHED = meta('article:published_time', '2024-08-13T06:14:39Z');
const PARTS = [
  ['author', 'a label in another element', story('<span>Written by:</span><b>Ann Lee</b>'), 'Ann Lee'],
  ['author', 'a dateline', story('<p>Posted on 3 March 2026 by Ann Lee in News</p>'), 'Ann Lee'],
  ['author', 'a job title', story('<p>By Ann Lee, Staff Writer</p>'), 'Ann Lee'],
  ['author', 'two links', story('<p>By <a href="/a">Ann Lee</a> and <a href="/b">Bo Kim</a></p>'), 'Ann Lee, Bo Kim'],
  [
    'author',
    'a reviewer',
    story('<p>Reviewed by <a href="/authors/bo">Bo Kim</a></p><p>By <button>Ann Lee</button></p>'),
    'Ann Lee',
  ],
  ['author', 'a broken tag', story('<i class="author">Ann Lee</i>', { head: meta('author', '{{ name }}') }), 'Ann Lee'],
  ['author', 'only markup', story(DATED, { head: jsonLd({ '@type': 'Article', author: ['Ann', 'Bo'] }) }), 'Ann, Bo'],
  [
    'author',
    'a closing credit',
    story(DATED, { body: text(9), after: '<h2>Article by</h2><p>Ann Lee</p>' }),
    'Ann Lee',
  ],
  ['author', 'only those of teasers', story(DATED, { after: teasers(2) }), null],
  ['author', 'only that of a comment', story(DATED, { after: '<div class="comment">By Bo Kim</div>' }), null],
  ['date', 'an update and markup', story('<p>Updated 3 March 2026</p>', { head: PUBLISHED }), '2024-08-13T06:14:39Z'],
  ['date', 'no year', story('<p>Aug 13</p>', { head: PUBLISHED }), '2024-08-13T06:14:39Z'],
  ['date', 'a later stamp in the markup', story('<p>Dec 30, 2013</p>', { head: PUBLISHED }), 'Dec 30, 2013'],
  [
    'date',
    'two dates',
    story('<p>Updated: <b>5 May 2026</b></p><p>Published: <b>3 March 2026</b></p>'),
    '3 March 2026',
  ],
  ['date', 'comments in the text', story('<p>March<!-- --> 3<!-- -->, 2026</p>'), 'March 3, 2026'],
  ['date', 'an element for each piece', story('<p><b>3</b><i>Mar</i><i>2026</i></p>'), '3 Mar 2026'],
  [
    'date',
    'a dated address',
    story('<p>By Ann Lee</p>', { head: '<link rel="canonical" href="/2026/03/04/wall">' }),
    '2026-03-04',
  ],
  ['date', 'only those of teasers', story('<p>By Ann Lee</p>', { after: teasers(2) }), null],
  ['headline', 'another title for its tab', story(DATED, { head: '<title>Wall news 2026 | Coast</title>' }), HEADLINE],
  [
    'headline',
    'its section as the main heading',
    story(`<h2>${HEADLINE}</h2>${DATED}`, { title: 'News', head: `<title>${HEADLINE} | Coast</title>` }),
    HEADLINE,
  ],
];

describe('an article’s parts', () => {
  test.for(PARTS)('the %s of a page with %s', ([part, , html, value]) => {
    expect(partsOf(html)[part]).toBe(value);
  });

  test.for(PARTS)('the offer has the same %s on a page with %s', ([part, , html, value]) => {
    const document = parsed(html);
    const name = part === 'headline' ? 'title' : part;
    const field = detect(document, URL, true).fields.find((each) => each.name === name);
    expect(field ? extract(document, { fields: [field] }, URL).fields[0] : null).toBe(value);
  });
});

const sections = times(6, (i) => `<section class="tip"><h2>Tip ${i}</h2>${text(3, 3 * i)}</section>`);
const comments = times(
  30,
  (i) => `<li class="comment"><b>Reader ${i}</b> <time>2 April 2026</time><p>${sentence(i)}</p></li>`,
);

test.for([
  ['a long guide without a date', story('', { body: text(14) })],
  ['a guide made of sections', story('', { body: sections })],
  [
    'a short note above many comments',
    story(`<p>By Ann Lee</p>${DATED}`, { body: text(1), after: `<ol>${comments}</ol>` }),
  ],
  ['an unsigned post of a blog', story(''), 'https://coast.example/blog/wall'],
])('%s is an article', ([, html, url]) => {
  expect(partsOf(html, url).headline).toBe(HEADLINE);
});

test.for([
  ['a short unsigned page', story('')],
  ['a long policy', story('<p>Last updated 3 March 2026</p>', { title: 'Privacy Policy', body: text(14) })],
  ['a home page', story('', { body: text(14) }), 'https://coast.example/'],
  ['a tag page', story('', { body: text(14) }), 'https://coast.example/blog/tag/walls/'],
  ['a list below a long introduction', story('', { head: PUBLISHED, after: teasers(40) })],
  ['a list of long teasers', story('', { body: teasers(10) }), 'https://coast.example/news/local'],
  [
    'a tag page with one whole post',
    story(`<h2><a href="/wall">Wall</a></h2><p>By Ann Lee</p>${DATED}`, { title: 'Walls' }),
    'https://coast.example/?tag=walls',
  ],
  [
    'a home page that shows its latest post',
    story(`<p>By Ann Lee</p>${DATED}`, { title: '<a href="/wall">Wall</a>' }),
    'https://coast.example/',
  ],
  ['a product', story('<p>$19.00</p><button>Add to cart</button>', { body: text(14) })],
  ['a thread', story(DATED, { head: jsonLd({ '@type': 'DiscussionForumPosting' }) })],
])('%s is no article', ([, html, url]) => {
  expect(partsOf(html, url)).toEqual({ headline: null, author: null, date: null, text: null });
});

describe('an article’s text', () => {
  const linesOf = (html) =>
    extract(parsed(html), { fields: [{ name: 'text', read: 'article' }] }, URL).fields[0].split('\n');
  const sentences = (length) => Array.from({ length }, (_, i) => sentence(i));

  test('has every section that a page builder has boxed', () => {
    const box = (inner) =>
      `<section><div><div><div><div><div><div class="words">${inner}</div></div></div></div></div></div></section>`;
    expect(linesOf(story('', { body: box(text(2)) + box(text(9, 2)) + box(text(2, 11)) }))).toEqual(sentences(13));
  });

  test('is read from a block that is hidden until a script moves it into place', () => {
    expect(linesOf(`<p>Loading…</p><div hidden><main>${text(14)}</main></div>`)).toEqual(sentences(14));
  });
});
