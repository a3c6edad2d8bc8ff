import { sample, shareOf } from '../../../core/base/collections';
import { selectorOf } from '../../../core/recipe/field';
import type { Field, List } from '../../../core/recipe/schema';
import { looksHidden } from '../../dom/hidden';
import { linkUrlOf } from '../../dom/link';
import { nameWords } from '../../dom/name-words';
import { quotesOtherPost } from '../../dom/post-text';
import { textOf } from '../../dom/text';
import { textLength } from '../../dom/text-length';
import { byDocumentOrder, childrenOf } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { select } from '../../select/select';
import { withFilter } from '../../selector-gen/combine';
import { COST, cheapest } from '../../selector-gen/costs';
import { listSelector } from '../../selector-gen/list-selector';
import { templateKeysOf } from '../../selector-gen/template-keys';
import { areNested, bareTextSelector, type KnownValue, selectorForValues } from '../../selector-gen/value-selector';
import type { Discussion } from '../lists/find-discussion';
import type { ThreadPost } from '../lists/find-posts';
import { permalinkOf } from '../lists/post-byline';
import { isSameTemplate, mostTypical } from '../signals/similarity';
import { WEIGHT } from '../signals/weights';
import { depthField } from './depth-field';

const MAX_SAMPLED_POSTS = 24;
const SEPARATOR = /[»›·•|–—(]/;

/** Returns the list of a discussion's posts, with the same names on every site. */
export function postList({ posts, items }: Discussion, base: string): List {
  const some = sample(posts, MAX_SAMPLED_POSTS);
  const isNested = areNested(items);
  const known = (partOf: (post: ThreadPost) => Element | undefined) =>
    some.map((post): KnownValue => [post.item, partOf(post)]);
  const replies =
    posts.length > 2 && !isSameTemplate(...(items.slice(0, 2) as [Element, Element])) ? items.slice(1) : items;
  const fields = [
    subjectField(known(subjectOf), isNested),
    authorField(
      known(({ author }) => author),
      isNested,
    ),
    ...dateFields(
      known(({ date }) => date),
      isNested,
    ),
    ...textFields(
      known(({ body }) => body),
      isNested,
    ),
    votesField(known(votesOf), isNested),
    depthField(items),
    linkField(
      known(({ item, body, date }) => permalinkOf(item, body, date, items[items.indexOf(item) + 1])),
      isNested,
      base,
    ),
  ];
  return { selector: postsSelector(items, replies), fields: fields.filter((field) => !!field) };
}

/** A name that all posts share is preferred to a path, since replies lie at any depth. */
function postsSelector(items: Element[], replies: Element[]): string {
  const example = mostTypical(replies);
  const within = example.closest('noscript') ? 'noscript ' : '';
  const exactly = (wanted: Element[], like: Element) =>
    cheapest(templateKeysOf(like), Infinity).find(({ css, cost }) => {
      const found = like.ownerDocument.querySelectorAll(within + css);
      return cost < COST.plainTag && found.length === wanted.length && wanted.every((item, i) => item === found[i]);
    })?.css;
  const [first] = items as [Element];
  const whole = exactly(items, example);
  if (whole) return within + whole;
  const parts = replies === items ? [items] : [[first], replies];
  return parts
    .map(
      (part) =>
        exactly(part, part === replies ? example : first) ?? listSelector(part, part === replies ? example : first),
    )
    .map((css) => (within ? withFilter(css, ':is(noscript *)') : css))
    .join(', ');
}

function bylineField(
  name: string,
  values: KnownValue[],
  isNested: boolean,
  readOf?: (value?: Element) => string | undefined,
): Field | undefined {
  const selector =
    shareOf(values, ([, value]) => value) >= WEIGHT.column.minFillRate && selectorForValues(values, isNested, readOf);
  return selector ? { name, selector } : undefined;
}

function authorField(values: KnownValue[], isNested: boolean): Field | undefined {
  const field = bylineField('author', values, isNested);
  const holdsDate = ([, author]: KnownValue) =>
    author && childrenOf(author).some((part) => kindOf(textOf(part)) === 'date');
  return field?.selector && shareOf(values, holdsDate) > 0.5 ? bareTextField(field, values, '1') : field;
}

function dateFields(values: KnownValue[], isNested: boolean): Field[] {
  const field = bylineField(
    'date',
    values,
    isNested,
    (date) => date && `${textOf(date)} ${date.getAttribute('datetime') ?? date.getAttribute('title')}`,
  );
  const dates = values.flatMap(([, date]) => date ?? []);
  if (!field) return [];
  const isExact = (text: string) => /\d{4}|\d\d[-/.]\d\d[-/.]\d\d/.test(text);
  const attribute = ['datetime', 'title'].find((name) => dates.every((date) => isExact(date.getAttribute(name) ?? '')));
  if (attribute && !dates.every(textOf)) return [{ ...field, read: `@${attribute}` }];
  // "2 hours ago" is soon untrue.
  if (attribute && !dates.every((date) => isExact(textOf(date))))
    return [field, { ...field, name: 'exact date', read: `@${attribute}` }];
  const standsBesideAuthor = (date: Element) =>
    childrenOf(date).some((part) => /\p{L}{2}/u.test(textOf(part)) && !/\d:\d\d [ap]m$/i.test(textOf(part)));
  const place = shareOf(dates, startsWithDate) > 0.5 ? '1' : 'last()';
  return [dates.some(standsBesideAuthor) ? bareTextField(field, values, place) : field];
}

const startsWithDate = (line: Element) =>
  kindOf(
    [...line.childNodes].find((node) => node instanceof Text && node.data.trim().length > 1)?.textContent ?? '',
  ) === 'date';

/** Reads the bare text before or after the other parts of a line, without the mark that separates it from them. */
function bareTextField(field: Field, values: KnownValue[], place: '1' | 'last()'): Field {
  const selector = bareTextSelector(selectorOf(field), place);
  const texts = values.flatMap(([item]) => select(item, selector)[0]?.textContent?.trim() ?? []);
  const clean = (
    [
      ['after', 0],
      ['before', -1],
    ] as const
  ).flatMap(([side, at]) => {
    const mark = texts[0]?.at(at) ?? '';
    return SEPARATOR.test(mark) && texts.every((text) => text.at(at) === mark) ? { do: side, text: mark } : [];
  });
  return { ...field, selector, ...(clean.length > 0 && { clean }) };
}

/** Where posts quote one another, a second column has only what each adds, so that no words count twice. */
function textFields(values: KnownValue[], isNested: boolean): Field[] {
  const selector = selectorForValues(
    values,
    isNested,
    (body) => body && `${textLength(body)} ${body.localName} ${body.className}`,
  );
  if (!selector) return [];
  const text = { name: 'text', selector, read: 'post' };
  return values.some(([, body]) => body && quotesOtherPost(body))
    ? [text, { name: 'text without quotes', selector, read: 'post:own' }]
    : [text];
}

const subjectOf = ({ item, body, author, date }: ThreadPost) =>
  [...item.querySelectorAll('h2, h3, h4, h5, [class*=subject i]')].find(
    (each) =>
      textOf(each) &&
      byDocumentOrder(each, body) < 0 &&
      ![body, author, date].some((part) => part && each.contains(part)) &&
      !(author && textOf(each).includes(textOf(author))),
  );

/** Replies that only repeat their thread's subject get no column for it. */
function subjectField(values: KnownValue[], isNested: boolean): Field | undefined {
  const subjects = new Set(
    values.flatMap(([, subject]) => (subject ? textOf(subject).replace(/^(re|aw):\s*/i, '') : [])),
  );
  return subjects.size > Math.max(2, 0.7 * values.length) ? bylineField('title', values, isNested) : undefined;
}

const votesOf = ({ item, body }: ThreadPost) =>
  [...item.querySelectorAll('[itemprop=upvoteCount], [class*=vote i], [class*=score i]')].find(
    (each) =>
      !body.contains(each) &&
      /^[-+−]?\d+( points?| votes?)?$/.test(textOf(each)) &&
      !/reputation|user/.test(nameWords(each)) &&
      !looksHidden(each) &&
      byDocumentOrder(each, body) < 0,
  );

function votesField(values: KnownValue[], isNested: boolean): Field | undefined {
  const field = shareOf(values, ([, value]) => value) > 0.5 ? bylineField('votes', values, isNested) : undefined;
  return field && { ...field, type: 'number' };
}

function linkField(values: KnownValue[], isNested: boolean, base: string): Field | undefined {
  const addressOf = (link?: Element) => (link && linkUrlOf(link, base)) ?? undefined;
  const addresses = new Set(values.flatMap(([, link]) => addressOf(link) ?? []));
  const selector = addresses.size > values.length / 2 && selectorForValues(values, isNested, addressOf);
  return selector ? { name: 'link', selector, read: 'link' } : undefined;
}
