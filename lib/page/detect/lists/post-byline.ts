import { maxBy } from '../../../core/base/collections';
import { isHiddenByMarkup, isScreenReaderOnly } from '../../dom/hidden';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { textLength } from '../../dom/text-length';
import { byDocumentOrder, childrenOf, selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { hasOwnText, ownText } from '../signals/content-parts';
import { WEIGHT } from '../signals/weights';

const MAX_NAME_LENGTH = 50;
const MAX_NAMING_ANCESTORS = 3;
const AUTHOR_NAMES =
  /(author|user ?name|poster|creator|nick(name)?|commenter|\bfn|\bfrom|sender|(member|display|profile) name)\b/;
const PERSON_NAMES = /(user|\bname|member|byline|\bperson)\b/;
const PROFILE_ADDRESS =
  /(^|[/?&=])(u|users?|members?|(view)?profiles?|people|authors?|nation)(\.php|[/?=&;])|(^|\/)[~@]\w|\buser-\d/i;
/** These name what a forum says about a user, which stands beside the name. */
const ABOUT_USER =
  /(title|rank|role|badge|banner|avatar|location|count|reputation|flair|stats|statistics|status|says|label|extras?|group|mention)\b/;
/** A name or a date in such a place is not the post's own. */
const OTHER_EVENT =
  /\b(edit|edited|modified|join|joined|registered|since|reactions?|likes?|liked|thanks|buttons|parent|stats|statistics|extras)\b/;
const OTHER_DATE_LABEL =
  /edit|modified|last post|updated|join|regist|since|founded|dabei seit|beigetreten|inscri|bearbeitet/i;
const DATE_NAMES = /(date|time|timestamp|ago|age|posted|created|published)\b/;
const NOT_BYLINE = 'script, style, template, svg, select, textarea, button, blockquote, [role=menu], [role=tooltip]';

/** A candidate for a post's author or date. A score of `WEIGHT.post.sure` or more ends the search. */
export interface BylinePart {
  element: Element;
  score: number;
}

export interface Byline {
  author?: BylinePart;
  date?: BylinePart;
}

/** Returns the best author and date in a part of a post, or those of `known` where they are at least as good. */
export function bylineIn(part: Element, known: Byline, isSkipped: (element: Element) => boolean): Byline {
  const byline = { ...known };
  const visit = (element: Element) => {
    if (element.matches(NOT_BYLINE) || isSkipped(element) || isHiddenByMarkup(element) || isScreenReaderOnly(element))
      return;
    if (hasOwnText(element) || element.matches('time, [title][class*=time i]')) {
      const [date, author] = [dateScore(element), authorScore(element)];
      if (date > (byline.date?.score ?? 0)) byline.date = { element, score: date };
      if (!date && author > (byline.author?.score ?? 0)) byline.author = { element, score: author };
    }
    if (!OTHER_EVENT.test(nameWords(element)) || hasOwnText(element) || textLength(element) > 300)
      childrenOf(element).forEach(visit);
  };
  visit(part);
  return byline;
}

const namesOf = (element: Element) => `${nameWords(element)} ${element.getAttribute('itemprop')?.toLowerCase() ?? ''}`;

const isInSignature = (element: Element) => !!element.closest('[class*=signature i]');

function authorScore(element: Element): number {
  const text = ownText(element).replace(/^\W+$/, '');
  if (
    text.length < 2 ||
    text.length > MAX_NAME_LENGTH ||
    !/\p{L}/u.test(text) ||
    /[:：]|^(posted )?by\b\W*(on|at)?$/i.test(text)
  )
    return 0;
  if (kindOf(text) === 'date' || /^[\d.,]+k? \p{L}+$/u.test(text)) return 0;
  const { author } = WEIGHT.post;
  const around = selfAndAncestors(element).slice(0, MAX_NAMING_ANCESTORS);
  const wrappers = around.filter((each) => each === element || textLength(each) <= textLength(element) + 3);
  const own = wrappers.map(namesOf).join(' ');
  const parts = childrenOf(element).filter(textOf);
  const before = wrappers.at(-1)?.previousSibling?.textContent?.slice(-40) ?? '';
  const signs: [unknown, number][] = [
    [element.closest('[itemprop~=author], [rel~=author]'), author.marked],
    [AUTHOR_NAMES.test(own), author.named],
    [PERSON_NAMES.test(own) || around.some((each) => AUTHOR_NAMES.test(namesOf(each))), author.nearName],
    [PROFILE_ADDRESS.test(element.closest('a')?.getAttribute('href') ?? ''), author.profile],
    [/\b(by|von|par|por)\s*$/i.test(before), author.afterBy],
    [element.closest('cite, address'), author.nearName],
    [element.matches('[itemprop~=author] [itemprop=name]'), author.nearName],
    [parts.length > 0, parts.every((part) => kindOf(textOf(part)) === 'date') ? author.nearName : author.hasParts],
    [isInSignature(element), WEIGHT.post.inSignature],
    [ABOUT_USER.test(namesOf(element)) || /avatar\b/.test(own) || OTHER_EVENT.test(own), author.other],
    [
      OTHER_DATE_LABEL.test(before) || /\blast\b/i.test(before) || element.matches('dt:has(+ dd):not([class])'),
      author.other,
    ],
  ];
  return signs.reduce((sum, [holds, weight]) => (holds ? sum + weight : sum), 0);
}

function dateScore(element: Element): number {
  const text = ownText(element);
  const isMarked = element.matches('time, [datetime]');
  const isNamed = DATE_NAMES.test(namesOf(element));
  if (
    !isMarked &&
    kindOf(text) !== 'date' &&
    !(isNamed && /\d/.test(text || element.getAttribute('title') || '') && text.length < 40)
  )
    return 0;
  const { date } = WEIGHT.post;
  const label = element.previousSibling?.textContent?.trim() || element.previousElementSibling?.textContent || '';
  if (OTHER_DATE_LABEL.test(`${label.length < 30 ? label : ''} ${text}`) || OTHER_EVENT.test(namesOf(element)))
    return 0;
  const isDated = isMarked || kindOf(text || (element.getAttribute('title') ?? '').slice(0, 10)) === 'date';
  return (
    (isDated ? date.shown : 0) +
    (isMarked || isNamed ? date.marked : 0) +
    (/\d:\d\d|ago/.test(text) ? date.timeOfDay : 0) +
    (text ? 0 : date.unseen) +
    (isInSignature(element) ? WEIGHT.post.inSignature : 0)
  );
}

const COMMAND = /reply|quote|report|edit|delete|like|react|vote|bookmark\b|flag|login|respond|timeline|revisions/i;

/** Returns the link to the post itself: it has the post's anchor or number, or it is on the post's date. `next` is the following post, which may lie inside. */
export function permalinkOf(item: Element, body: Element, date?: Element, next?: Element): Element | undefined {
  const marked = [...selfAndAncestors(body, item), ...selfAndAncestors(item).slice(0, 3)];
  const numbers = marked.flatMap((each) => /\d{2,}/.exec(each.getAttribute('id') ?? '') ?? []);
  const links = [...item.querySelectorAll('a[href]')].filter(
    (link) => !body.contains(link) && !(next && item.contains(next) && byDocumentOrder(next, link) < 0),
  );
  const scoreOf = (link: Element) => {
    const href = link.getAttribute('href') ?? '';
    const tail = href.replace(/^.*\/(?=[^/]+\/?([?#]|$))/, '');
    const isCommand = COMMAND.test(tail.length < 30 ? tail : tail.replace(/^[^?]*/, '').replace(/#.*/, ''));
    if (/^(#?$|javascript:)|_menu$/.test(href) || PROFILE_ADDRESS.test(href) || isCommand) return 0;
    const isNumber = /^#\s?[\d,]+$/.test(textOf(link));
    const isNamed =
      link.matches('[rel~=bookmark], [itemprop=url]') ||
      /permalink/i.test(`${nameWords(link)} ${textOf(link)} ${link.getAttribute('title')}`);
    const hasOwnNumber = numbers.some((number) => new RegExp(`#\\D*${number}$`).test(href));
    // Many forums give the post's number in the path or the query, on a link that stays on the site.
    const namesNumber =
      !link.hasAttribute('target') &&
      numbers.some((number) => number.length > 3 && new RegExp(`[=/-]${number}/?$`).test(href));
    return (
      Number(namesNumber) / 2 +
      Number(!!date && link.contains(date)) +
      Number(isNumber) +
      Number(isNamed) +
      Number(hasOwnNumber)
    );
  };
  return maxBy(links.filter(scoreOf), scoreOf);
}

/** True if the link leads to a person's page. */
export const isProfileLink = (link: Element) => PROFILE_ADDRESS.test(link.getAttribute('href') ?? '');
