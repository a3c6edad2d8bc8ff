import { sample, shareOf } from '../../../core/base/collections';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { byDocumentOrder, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { headerRowOf } from '../../select/table-header';
import { POST_NAMES, type ThreadPost } from './find-posts';
import { isProfileLink } from './post-byline';

const MAX_SAMPLED_POSTS = 12;
const MIN_MEAN_LENGTH = 15;
const MIN_TITLE_LENGTH = 12;
/** A blog calls its stories posts too, but none of these. */
const REPLY_NAMES = /(comment|message|msg|reply|answer|response|kommentar)\b/;
const REVIEW_NAMES = /\b(reviews?|testimonials?)\b/;
const OTHER_THINGS = '[itemtype$=Article], [itemtype$=BlogPosting], [itemtype$=Product], [itemtype$=Review], a[href]';

const holdsForMost = (posts: ThreadPost[], test: (post: ThreadPost) => unknown) =>
  shareOf(sample(posts, MAX_SAMPLED_POSTS), test) > 0.5;

const namesOf = ({ item, body }: ThreadPost) =>
  [body, ...selfAndAncestors(item).slice(0, 2)]
    .map((each) => `${nameWords(each)} ${each.getAttribute('itemprop') ?? ''}`)
    .join(' ');

const isNamedPost = (item: Element) => POST_NAMES.test(nameWords(item));

/** False for other things with a byline, such as teasers, reviews and the rows of a table of data. */
export function arePosts(posts: ThreadPost[], isForum: boolean): boolean {
  const some = sample(posts, MAX_SAMPLED_POSTS);
  const texts = some.map(({ body }) => textOf(body));
  if (texts.join('').length < MIN_MEAN_LENGTH * some.length || new Set(texts).size <= some.length / 2) return false;
  const [hasAuthor, hasDate] = [holdsForMost(posts, ({ author }) => author), holdsForMost(posts, ({ date }) => date)];
  const isCalledPost = holdsForMost(posts, (post) => POST_NAMES.test(namesOf(post)));
  const isCalledReply = holdsForMost(posts, (post) => REPLY_NAMES.test(namesOf(post)));
  const hasSigns =
    hasAuthor && hasDate
      ? isCalledPost || posts.length > (isForum ? 1 : 2)
      : posts.length > 1 && (isCalledReply || (isForum && isCalledPost)) && (hasAuthor || hasDate);
  const isData = (post: ThreadPost) =>
    REVIEW_NAMES.test(namesOf(post)) ||
    (post.item.matches('tr') && post.item.childElementCount > 2 && headerRowOf(post.item));
  // A log or a history has a remark in each line, among values that matter as much.
  const isLine = ({ item }: ThreadPost) =>
    !isForum && !isNamedPost(item) && (!textOf(item).includes('\n') || item.matches('tr:has(> :nth-child(3))'));
  return hasSigns && !holdsForMost(posts, isLine) && !holdsForMost(posts, isData) && !areTeasers(posts);
}

/** True if the items have titles that lead to other pages, as stories and threads do in their lists. */
export const areTeasers = (posts: ThreadPost[]) =>
  holdsForMost(posts, (post) =>
    posts.length > 1 ? isTeaser(post, post.extent) : !post.body.querySelector('p, br') && isTeaser(post, post.item),
  );

/** Some forums head each post with its thread's subject, as a link to that post. */
function repeatsPageSubject(text: string, document: Document): boolean {
  const subject = text.replace(/^\p{L}{2,4} ?: */u, '');
  return subject.length >= MIN_TITLE_LENGTH && document.title.includes(subject);
}

function isTeaser({ item, body, author, date }: ThreadPost, extent: Element): boolean {
  if (
    selfAndAncestors(body, extent.parentElement).some((each) => each.matches(OTHER_THINGS)) ||
    body.closest('h1, h2, h3, h4')
  )
    return true;
  if (/comment\b/.test(nameWords(item) + nameWords(extent)) && !body.querySelector('a[href]:is(h2 *, h3 *)'))
    return false;
  return [...extent.querySelectorAll('a[href]')].some((link) => {
    const text = textOf(link);
    // A post's subject leads to an anchor in its own thread.
    if (/#./.test(link.getAttribute('href') ?? '') || isProfileLink(link) || text.length < 3 || kindOf(text) === 'date')
      return false;
    if (repeatsPageSubject(text, link.ownerDocument)) return false;
    if ([author, date].some((each) => each && link.contains(each)) || link.closest('blockquote, aside, h1'))
      return false;
    if (link.closest('h2, h3, h4') || link.querySelector('h2, h3, h4')) return true;
    if (body.contains(link)) return !text.startsWith('@') && textOf(body).startsWith(text);
    if (byDocumentOrder(link, body) > 0 || link.closest('ul')?.contains(body) === false) return false;
    const isCalledTitle = /title|subject/.test(nameWords(link) + nameWords(link.parentElement as Element));
    return text.length > (isCalledTitle ? 1 : 2) * MIN_TITLE_LENGTH;
  });
}
