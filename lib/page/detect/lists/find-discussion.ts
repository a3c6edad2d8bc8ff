import { maxBy, sample, shareOf } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { textLength, unlinkedTextLength } from '../../dom/text-length';
import { byDocumentOrder, childrenOf, isInsideAny, selfAndAncestors } from '../../dom/traversal';
import { schemaEntitiesIn } from '../../values/data/entities';
import { isSameTemplate } from '../signals/similarity';
import { WEIGHT } from '../signals/weights';
import { mainHeadingOf, zoneWeight } from '../signals/zones';
import { openingPostAround, postsAround, type ThreadPost } from './find-posts';
import type { ListCandidate } from './list-weight';
import { findBodyGroups, likelyBodiesIn } from './post-bodies';
import { arePosts, areTeasers } from './post-signs';

const FORUM_TYPES = /DiscussionForumPosting|QAPage|SocialMediaPosting/;
const STORY_TYPES = /NewsArticle|BlogPosting/;
const THREAD_ADDRESS =
  /(^|[/.?&])(forums?|threads?|(view|show)?topic|showthread|discussions?|questions?|t|d|talk|boards?)[/.=-]/i;
const COMMENTS_ADDRESS = /#.*(comment|repl(y|ies)|disqus|kommentar)|[/?&](comments?|cpage|comment-page)([/=-]|$)/i;
/** These name a section that is added to the page's own subject. */
const ADDED_SECTION = /(comments?|commentlist|responses|replies|kommentare|disqus|history|journals?|notes|activity)\b/;

/** A page that is known to be a forum's is searched further, since its posts may be shorter than its other texts. */
const MAX_TRIED_GROUPS = { forum: 12, other: 4 };
const STATED_COUNT = /^(\d+) (comments|responses|replies|thoughts|kommentare|commentaires|comentarios)\b/i;
const MAX_SAMPLED_POSTS = 8;

/** Posts with their authors: a forum's thread, a question with its answers, or the comments under an article. */
export interface Discussion {
  posts: ThreadPost[];
  items: Element[];
  /** True if the posts are the page's subject, and false if they are comments on it. */
  isThread: boolean;
  /** The length of the text between the page's heading and the first post. */
  leadLength: number;
  /** The number of posts on all pages, if a heading above them states it, and else on this one. */
  total: number;
}

/** Returns the page's discussion, if it has one. It takes linear time and writes no selector. */
export const findDiscussion = (document: Document, url: string) => discussionsIn(document)(isForumPage(document, url));

const discussionsIn = memoize((document: Document) =>
  memoize((isForum: boolean) => searchDiscussion(document, isForum)),
);

function searchDiscussion(document: Document, isForum: boolean): Discussion | undefined {
  let best: { discussion: Discussion; score: number } | undefined;
  for (const group of document.body
    ? findBodyGroups(document.body, isForum ? MAX_TRIED_GROUPS.forum : MAX_TRIED_GROUPS.other)
    : []) {
    if (best && best.score >= group.score) break;
    const posts = postsAround(group);
    if (!posts.length) continue;
    // The teasers of a list have lesser texts too, which must not be tried in their place.
    if (posts.length > 2 && !best && !isForum && areTeasers(posts)) return;
    const discussion = arePosts(posts, isForum) && discussionOf(posts, isForum);
    if (!discussion) continue;
    const score =
      group.score *
      Math.min(1, posts.length / group.bodies.length) *
      (discussion.posts.length > 1 ? 1 : WEIGHT.post.single);
    if (score > (best?.score ?? 0)) best = { discussion, score };
  }
  return best?.discussion;
}

/** Puts the posts in place of the lists that repeat them or lie in them, and first if they are the offer. */
export function withDiscussion(lists: ListCandidate[], { items }: Discussion, isOffered: boolean): ListCandidate[] {
  const posts = new Set(items);
  const holders = new Set(items.flatMap((item) => selfAndAncestors(item)));
  const overlaps = (list: ListCandidate) =>
    shareOf(sample(list.items, MAX_SAMPLED_POSTS), (item) => holders.has(item) || isInsideAny(item, posts)) >= 0.5;
  const weight = isOffered ? Infinity : Math.max(WEIGHT.list.minOffered, lists.find(overlaps)?.weight ?? 0);
  return [{ items, weight }, ...lists.filter((list) => !overlaps(list))].sort((a, b) => b.weight - a.weight);
}

/** True if the discussion is the table to offer. Comments are only if the address or the page is mostly about them. */
export function offersDiscussion(
  { isThread, items, leadLength, total }: Discussion,
  url: string,
  isDetailPage: boolean,
  isProduct: boolean,
): boolean {
  const { pathname, search, hash } = new URL(url);
  if (COMMENTS_ADDRESS.test(pathname + search + hash)) return true;
  // A product's reviews are often longer than its description.
  if (isProduct) return false;
  if (isThread) return true;
  const { post } = WEIGHT;
  const isLonger =
    items.length >= post.minComments && (lengthOf(items) * total) / items.length > post.commentsToLead * leadLength;
  return !isDetailPage && isLonger && leadLength < post.maxLead;
}

/** Returns the length of the elements' text, in which nested ones count once. */
function lengthOf(elements: Element[]): number {
  const all = new Set(elements);
  return elements.reduce(
    (sum, each) => sum + (isInsideAny(each.parentElement as Element, all) ? 0 : textLength(each)),
    0,
  );
}

function discussionOf(found: ThreadPost[], isForum: boolean): Discussion | undefined {
  const { post } = WEIGHT;

  const [first, second] = found as [ThreadPost, ThreadPost?];
  // An article may share the markup of its text with its comments.
  const isArticle =
    !isForum &&
    !!second &&
    !isSameTemplate(first.item, second.item) &&
    isInAddedSection(second.item) &&
    !isInAddedSection(first.item) &&
    !/question|topic|thread|discussion|opening|original/.test(namesAround(first.item));
  const replies = isArticle ? found.slice(1) : found;
  const lead = leadBefore((replies[0] as ThreadPost).item);
  const leadLength = lead.reduce((sum, each) => sum + unlinkedTextLength(each), 0);
  const opening = openingPostIn(lead, replies, isForum);
  const posts = opening ? [opening, ...replies] : replies;
  const items = posts.map(({ item }) => item);
  const length = lengthOf(posts.map(({ body }) => body));
  if (posts.length < 2 && !(isForum && length > leadLength)) return;
  const isAdded = isInAddedSection((replies[0] as ThreadPost).item);
  const isThread =
    !!opening ||
    (isForum && length > leadLength / 2) ||
    leadLength < (isAdded ? post.minLead : Math.min(length / 2, post.maxLead / 2) + post.minLead);
  const stated = lead.slice(-3).map((each) => Number(STATED_COUNT.exec(textOf(each))?.[1] ?? 0));
  return { posts, items, isThread, leadLength, total: Math.max(items.length, ...stated) };
}

export function isForumPage(document: Document, url: string): boolean {
  const types = schemaEntitiesIn(document.documentElement)
    .flatMap((entity) => entity['@type'])
    .join();
  return (
    FORUM_TYPES.test(types) || (THREAD_ADDRESS.test(url.replace(/^\w+:\/\/[^/]*/, '')) && !STORY_TYPES.test(types))
  );
}

const namesAround = (item: Element) =>
  selfAndAncestors(item, item.ownerDocument.body).slice(0, 4).map(nameWords).join(' ');
const isInAddedSection = (item: Element) => ADDED_SECTION.test(namesAround(item));

/** Returns the elements between the page's heading and the first post. */
function leadBefore(first: Element): Element[] {
  const heading = mainHeadingOf(first.ownerDocument);
  const lead: Element[] = [];
  const add = (element: Element) => {
    if (element === heading || element.matches('form:has(textarea), noscript') || zoneWeight(element) < 1) return;
    if (heading && element.contains(heading)) childrenOf(element).forEach(add);
    else if (!heading || byDocumentOrder(heading, element) < 0) lead.push(element);
  };
  for (const each of selfAndAncestors(first, first.ownerDocument.body).reverse())
    for (let at = each.parentElement?.firstElementChild; at && at !== each; at = at.nextElementSibling) add(at);
  return lead;
}

/** Finds a question or an opening post whose markup is not that of the replies. */
function openingPostIn(lead: Element[], replies: ThreadPost[], isForum: boolean): ThreadPost | undefined {
  const bodies = lead.filter((each) => unlinkedTextLength(each) > 20).flatMap(likelyBodiesIn);
  const body = maxBy(bodies, ({ score }) => score)?.body;
  if (!body) return;
  const isNamed = /\b(question|(opening|original|first) post|op|(topic|thread) start\w*)\b/.test(namesAround(body));
  const post = (isForum || isNamed) && openingPostAround(body, replies);
  if (!post || post.item.contains((replies[0] as ThreadPost).item)) return;
  // A notice above a later page of the thread has no byline, and comes before posts that are not called replies.
  return (post.author && post.date) || isNamed || (post.author && isInAddedSection((replies[0] as ThreadPost).item))
    ? post
    : undefined;
}
