// Threads and comments in the shapes that forums and blogs give them.

export const NAMES = ['anna', 'dave', 'cyclo', 'mo', 'Zoë', 'tom', 'li', 'eve'];
export const times = (length, write) => Array.from({ length }, (_, i) => write(i)).join('');
export const day = (i) => `March ${i + 1}, 2026`;
export const words = (i) => `Remark ${i} is that the chain slips on a steep hill.`;
export const user = (i) => `<a href="/members/${i}">${NAMES[i]}</a>`;

export const post = (i, body = `<p>${words(i)}</p>`) => `<article class="post" id="post-${100 + i}">
  <div class="profile"><h4 class="username">${user(i)}</h4><span class="user-title">Rank ${i}</span>
    <dl><dt>Joined</dt><dd>Sep ${i + 1}, 2017</dd><dt>Messages</dt><dd>${40 * i}</dd></dl></div>
  <div class="main"><time>${day(i)}</time> <a href="/threads/7#post-${100 + i}">#${i + 1}</a>
    <div class="content">${body}<div class="signature">Ride on, says user ${i}</div></div>
    <a href="/threads/7/reply?quote=${100 + i}">Reply</a></div></article>`;

const answer = (i) =>
  `<li class="answer"><div class="answer-text"><p>${words(i)}</p></div><b class="author">${NAMES[i]}</b> <time>${day(i)}</time></li>`;
const question = `<section class="question"><p class="asked">${user(0)} <span class="date">${day(0)}</span></p>
  <div class="question-body"><p>${words(0)}</p></div></section>`;

export const THREAD_SHAPES = {
  'a question in other markup': [4, `${question}<ol>${times(3, (i) => answer(i + 1))}</ol>`],
  'a question with one answer': [2, `${question}<ol>${answer(1)}</ol>`],
  'tables without classes': [
    3,
    times(
      3,
      (i) => `<table id="post${i + 10}"><tr><td>${user(i)}<div>Join Date: May ${i + 1}, 2009</div></td>
        <td><div>${day(i)}</div><div id="post_message_${i + 10}">${words(i)}</div></td></tr></table>`,
    ),
  ],
  'a byline in the sibling before each text': [
    3,
    `<dl>${times(3, (i) => `<dt class="comment-head">${user(i)} <time>${day(i)}</time></dt><dd class="comment-body">${words(i)}</dd>`)}</dl>`,
  ],
  'paragraphs that lie beside their byline': [
    3,
    times(3, (i) => `<div class="comment">${user(i)} <time>${day(i)}</time><p>${words(i)}</p></div>`),
  ],
  'a date that is bare text after the author': [
    3,
    times(
      3,
      (i) =>
        `<div class="post"><p class="meta">by ${user(i)} » ${day(i)}</p><div class="content">${words(i)}</div></div>`,
    ),
  ],
  'a page that has its posts only for browsers without scripts': [
    3,
    `<div id="app"></div><noscript>${times(3, (i) => `<div class="post">${user(i)} <time>${day(i)}</time><div class="body">${words(i)}</div></div>`)}</noscript>`,
  ],
};

/** The parent of each of eight items. */
const PARENTS = [null, 0, 1, 0, null, null, 5, 5];
export const DEPTHS = ['1', '2', '3', '2', '1', '1', '2', '2'];
export function tree(write, parent = null) {
  const items = PARENTS.flatMap((each, i) => (each === parent ? write(i, tree(write, i)) : [])).join('');
  return items && `<ul>${items}</ul>`;
}
export const comment = (i, replies) => `<li class="comment" id="comment-${i + 10}">
  ${i === 5 ? '' : `<b class="author">${NAMES[i]}</b>`} <time>${day(i)}</time><div class="comment-text">${words(i)}</div>${replies}</li>`;
