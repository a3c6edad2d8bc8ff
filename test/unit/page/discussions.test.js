import { expect, test } from 'vitest';
import { detect } from '../../../lib/page/detect/detect';
import { extract } from '../../../lib/page/extract/extract';
import { comment, DEPTHS, day, NAMES, post, THREAD_SHAPES, times, tree, user, words } from '../../sites/threads.js';
import { detected } from '../support/detected.js';
import { findingTexts, ORIGIN, recipeOf, runOn } from '../support/memory-run.js';
import { parsed } from '../support/parsed';

const THREAD = 'https://club.example/threads/7';
const STORY = 'https://club.example/flood-wall/';
const columnOf = ({ rows }, name) => rows.map((row) => row[name]);
const said = (length) => Array.from({ length }, (_, i) => ({ author: NAMES[i], date: day(i), text: words(i) }));

test.for([2, 6])('a thread of %i posts gives their authors, dates, texts and links', async (length) => {
  const { rows } = await detected(`<h1>Chains</h1>${times(length, post)}`, THREAD);
  expect(rows).toEqual(said(length).map((row, i) => ({ ...row, link: `${THREAD}#post-${100 + i}` })));
});

test('a text has all its paragraphs and quotations, and a second column leaves out those of other posts', async () => {
  const bodies = [
    '<p>The manual is clear.</p><blockquote>Oil it weekly.</blockquote><ul><li>So I do.</li></ul><button>Like</button>',
    '<blockquote><cite>anna wrote:</cite> The manual is clear.</blockquote>It is not clear to me at all.',
    '<blockquote><cite>dave wrote:</cite> Not clear.</blockquote>',
    '<img src="/chain.jpg">',
  ];
  const found = await detected(`<h1>Chains</h1>${bodies.map((body, i) => post(i, body)).join('')}`, THREAD);
  expect(columnOf(found, 'text')).toEqual([
    'The manual is clear.\nOil it weekly.\nSo I do.',
    'anna wrote: The manual is clear.\nIt is not clear to me at all.',
    'dave wrote: Not clear.',
    null,
  ]);
  expect(columnOf(found, 'text without quotes')).toEqual([
    'The manual is clear.\nOil it weekly.\nSo I do.',
    'It is not clear to me at all.',
    null,
    null,
  ]);
});

test('a date that is counted from now has the exact one beside it', async () => {
  const html = times(3, (i) => post(i).replace(/<time>.*?</, `<time datetime="2026-03-0${i + 1}">${9 - i} days ago<`));
  expect((await detected(html, THREAD)).rows[2]).toMatchObject({ date: '7 days ago', 'exact date': '2026-03-03' });
});

test('posts get a title only if their subjects differ', async () => {
  const titles = async (write) =>
    columnOf(
      await detected(
        times(4, (i) => post(i).replace('<time>', `<h3>${write(i)}</h3><time>`)),
        THREAD,
      ),
      'title',
    );
  expect(await titles((i) => `Chain ${i}`)).toEqual(['Chain 0', 'Chain 1', 'Chain 2', 'Chain 3']);
  expect(await titles((i) => (i ? 'Re: Chains' : 'Chains'))).toEqual(Array(4).fill(undefined));
});

test('paragraphs without an element around them are one text', async () => {
  const html = times(
    3,
    (i) => `<div class="comment">${user(i)} <time>${day(i)}</time><p>${words(i)}</p><p>Bye.</p></div>`,
  );
  expect(columnOf(await detected(html, THREAD), 'text')).toEqual(said(3).map(({ text }) => `${text}\nBye.`));
});

test.for(Object.keys(THREAD_SHAPES))('%s', async (name) => {
  const [length, html] = THREAD_SHAPES[name];
  expect((await detected(`<h1>Chains</h1>${html}`, THREAD)).rows).toEqual(said(length));
});

test('a nested reply is a row with its depth, and a deleted author is not taken from a reply', async () => {
  const { rows } = await detected(`<h1>Chains</h1>${tree(comment)}`, THREAD);
  expect(rows).toEqual(said(8).map((row, i) => ({ ...row, author: i === 5 ? null : row.author, depth: DEPTHS[i] })));
});

test('an opening post in other markup is the first row above nested replies', async () => {
  const opening = `<section class="question"><p>${user(5)} <span class="date">${day(9)}</span></p><div class="asked">${words(9)}</div></section>`;
  const { rows } = await detected(`<h1>Chains</h1>${opening}${tree(comment)}`, THREAD);
  expect(rows[0]).toMatchObject({ author: NAMES[5], date: day(9), text: words(9) });
  expect(rows.slice(1).map(({ depth }) => depth)).toEqual(DEPTHS);
});

test('replies that are only indented have the depth that they state', async () => {
  const html = times(8, (i) => comment(i, '').replace('<li', `<li data-depth="${DEPTHS[i]}"`));
  expect(columnOf(await detected(`<h1>Chains</h1><ul>${html}</ul>`, THREAD), 'depth')).toEqual(DEPTHS);
});

const subject = (i) => `Question ${i} about the build`;
const TREES = {
  inside: (i, below) => `<li><a href="/all/${i}.html">${subject(i)}</a> <i>${i === 5 ? '' : NAMES[i]}</i>${below}</li>`,
  beside: (i, below) => `<li><a href="/all/${i}.html">${subject(i)}</a> <i>${i === 5 ? '' : NAMES[i]}</i></li>${below}`,
};

test.for(Object.keys(TREES))(
  'an index of threads with its sublists %s the items has a row for each level',
  async (name) => {
    const { rows } = await detected(`<h1>Archive</h1>${tree(TREES[name])}`);
    expect(rows.map(Object.values)).toEqual(
      DEPTHS.map((depth, i) => [subject(i), i === 5 ? null : NAMES[i], depth, `https://shop.example/all/${i}.html`]),
    );
  },
);

test('a category without a count does not take that of a subcategory', async () => {
  const count = (i) => (i === 0 ? null : String(90 - 7 * i));
  const category = (i, below) =>
    `<li class="category"><a href="/all/${i}">Tools of kind ${i}</a>${count(i) ? `<span class="posts">${count(i)}</span>` : ''}${below}</li>`;
  const found = await detected(`<h1>Categories</h1>${tree(category)}`);
  expect(columnOf(found, 'posts')).toEqual(DEPTHS.map((_, i) => count(i)));
  expect(columnOf(found, 'depth')).toEqual(DEPTHS);
});

const story = (paragraphs, pager = '') => `<main><article><h1>Flood wall</h1>
  ${times(paragraphs, (i) => `<p>Paragraph ${i} says that the committee met on a wet evening and heard from many residents.</p>`)}
  </article><section id="comments"><h2>24 comments</h2>${tree(comment)}${pager}</section></main>`;

test('comments are another list under a long article, and the offer if the address points at them', () => {
  const document = parsed(story(30));
  const { page, lists } = detect(document, STORY);
  expect(page.lists).toBeUndefined();
  expect(lists.map(({ length }) => length)).toEqual([8]);
  expect(detect(document, `${STORY}#comments`).isDiscussion).toBe(true);
});

test('comments that outweigh a short article are the offer, but not on an opened page', () => {
  const document = parsed(story(3));
  expect(detect(document, STORY).isDiscussion).toBe(true);
  expect(detect(document, STORY, true).isDiscussion).toBe(false);
});

test('comments that open on their newest page go on to the older ones', () => {
  const pager = `<nav class="pagination"><a class="prev" href="comment-page-2/">Older comments</a>
    <a href="comment-page-1/">1</a> <a href="comment-page-2/">2</a> <span aria-current="page">3</span></nav>`;
  const document = parsed(story(3, pager));
  const { page, firstPage } = detect(document, STORY);
  expect(extract(document, page, STORY).next).toBe(`${STORY}comment-page-2/`);
  expect(firstPage).toBeUndefined();
});

test('a run reads such comments down to their first page, and reports no gap', async () => {
  const pageOf = (
    n,
  ) => `<h1>Flood wall</h1><ul>${times(2, (i) => comment([0, 2, 6][n - 1] + i, ''))}</ul><nav class="pagination">
    ${n > 1 ? `<a class="prev" href="/wall/comment-page-${n - 1}/">Older comments</a>` : ''}
    ${times(3, (i) => (i + 1 === n ? `<span aria-current="page">Page ${n}</span> ` : `<a href="/wall/comment-page-${i + 1}/">Page ${i + 1}</a> `))}</nav>`;
  const { page } = await detected(pageOf(3), `${ORIGIN}/wall/`);
  const site = { '/wall/': pageOf(3), '/wall/comment-page-2/': pageOf(2), '/wall/comment-page-1/': pageOf(1) };
  const run = await runOn(site, recipeOf({ start: page }, { urls: ['/wall/'] }));
  expect(run.rows).toHaveLength(6);
  expect(findingTexts(run.run)).toEqual([]);
});

test('the teasers of stories are no discussion', () => {
  const teaser = (i) =>
    `<article class="post"><h2><a href="/story/${i}">Story ${i}</a></h2>${user(i)} <time>${day(i)}</time><div class="content">${words(i)}</div></article>`;
  expect(detect(parsed(`<h1>News</h1>${times(6, teaser)}`), THREAD).isDiscussion).toBe(false);
});

test('the lines of a history are no discussion, though each has a remark', () => {
  const line = (i) =>
    `<li><span class="date">${day(i)}</span> ${user(i)} <span class="comment">${words(i)}</span></li>`;
  expect(detect(parsed(`<h1>History</h1><ul>${times(6, line)}</ul>`), STORY).isDiscussion).toBe(false);
});

test('no column is named after a value, and a second author is told apart by its place', async () => {
  const row = (i) => `<div class="topic"><h3><a href="/all/${i}">${subject(i)}</a></h3>
    <div class="start"><span class="author">${NAMES[i]}</span></div>
    <div class="line"><span class="label">Sep ${1 + (i >> 2)}, 2017</span><span class="views">${90 - 7 * i}</span></div>
    <a href="/all/${i}#comments">${(i * 5) % 7}</a>
    <div class="last-post"><span class="author">${NAMES[(i + 3) % 8]}</span></div></div>`;
  const { rows } = await detected(`<h1>Topics</h1>${times(8, row)}`);
  expect(Object.keys(rows[0])).toEqual(['title', 'author', 'date', 'views', 'comments', 'last author', 'link']);
});

test('a post under a link that repeats its thread’s subject is no teaser, and its author’s box is not its text', async () => {
  const subject = 'Which oil is best for a chain?';
  const box = (i) =>
    `<div class="poster"><h4>${user(i)}</h4><ul><li>Senior Member</li><li>Posts: ${30 + i}</li></ul></div>`;
  const html = times(
    4,
    (i) => `<div class="wrapper">${box(i)}<div class="area">
      <div class="subject"><a href="/index.php?msg=${i}">${i ? 'Re: ' : ''}${subject}</a></div>
      <a class="small" href="/index.php?msg=${i}">${day(i)}</a><div class="post"><div class="inner">${words(i)}</div></div></div></div>`,
  );
  expect((await detected(`<title>${subject}</title>${html}`, THREAD)).rows).toMatchObject(said(4));
});

test.for([0, 2])(
  'a board keeps first and last authors apart where thread %i is a moderator’s, and has no Next',
  (staff) => {
    const names = ['marta', 'jon_k', 'OldSailor', 'pete77', 'Yuki', 'Anneliese', 'Bo'];
    const user = (n, isStaff) =>
      `<a href="/member?u=${n}" class="${isStaff ? 'user-coloured' : 'user'}">${names[n % 7]}</a>`;
    const pager =
      '<div class="pagination"><ul><li><a href="/topic?t=3">1</a></li><li><a href="/topic?t=3&start=10">2</a></li></ul></div>';
    const rows = names.map(
      (
        name,
        i,
      ) => `<li class="row"><dl><dt><a class="subject" href="/topic?t=${i}">The boiler of ${name} leaks</a>${i === 3 ? pager : ''}
      <div class="poster">by ${user(i, i === staff)}</div></dt><dd class="views">${100 + 7 * i}</dd><dd class="lastpost">by ${user(i + 3, i === 4)}</dd></dl></li>`,
    );
    const [document, url] = [
      parsed(`<main><h1>Heat</h1><ul>${rows.join('')}</ul></main>`),
      'https://board.example/forum?f=2',
    ];
    const { page } = detect(document, url);
    const column = (name) => {
      const at = page.lists[0].fields.findIndex((field) => field.name === name);
      return extract(document, page, url).lists[0].map(({ fields }) => fields[at]);
    };
    expect(column('author')).toEqual(names);
    expect(column('last author')).toEqual(names.map((_, i) => names[(i + 3) % 7]));
    expect(page.next).toBeUndefined();
  },
);
