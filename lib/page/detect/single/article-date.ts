import { DAY_MONTH, interpretDate, MONTH_DAY, parseDate, YEAR_FIRST, YEAR_LAST } from '../../../core/clean/date';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { collapseWhitespace } from '../../dom/whitespace';
import { type ArticlePart, findStated } from './article-title';
import { bylineTextsOf, isInSentence, namesOf, nearestFirst, type PageText } from './byline-texts';

const PUBLISHED_PATHS = ['Article.datePublished', 'article:published_time'];
/** Meta tags have many names for the date of publication, such as `pubdate`, `DC.date.issued` and `publish-date`. */
const PUBLISHED_TAG = /publi(sh|cation)|pub.?date|issued|created|^(\w+[.:_])?date$/i;
const MODIFIED_PATHS = ['Article.dateModified', 'article:modified_time', 'og:updated_time', 'WebPage.dateModified'];
const UPDATED = /updat|modifi|edited|reviewed|revised|aktualis|mis à jour|actualiz|atualiz|aggiorn|обновл/i;
const PUBLISHED = /publi[sécs]|posted|created|veröffentlicht|pubblic|опубликов/i;
const FULL_DATES = [YEAR_FIRST, YEAR_LAST, DAY_MONTH, MONTH_DAY];
/** A shown date overrules the markup only within this many texts of the headline. */
const [MAX_TEXTS_ABOVE, MAX_TEXTS_BELOW] = [2, 12];
const MAX_DATELINE_LENGTH = 120;
/** A dateline has few words besides its date. A sentence that mentions a day has more. */
const MAX_OTHER_WORDS = 8;
/** A label, a weekday and a time zone may stay with the date. */
const MAX_LABEL_WORDS = 3;

interface Dateline extends PageText {
  part: ArticlePart;
  /** The day as ISO 8601, unless the text is relative or leaves it open. */
  day?: string;
  isUpdate: boolean;
  /** True if words such as "Posted on" lead to the date. */
  isLabelled: boolean;
  /** True if the markup calls it a date. */
  isMarked: boolean;
}

/**
 * Returns the day on which an article was published, or else updated. The markup supplies it where the page shows only
 * an update, or a date that is relative or lacks its year.
 */
export const findArticleDate = memoize((document: Document): ArticlePart | undefined => {
  const texts = bylineTextsOf(document);
  const locale = document.documentElement.lang || undefined;
  const datelines = texts.flatMap((text, i) => datelineAt(text, texts[i - 1], locale) ?? []);
  const near = nearestFirst(datelines.filter(({ isNear }) => isNear));
  const closing = datelines.filter(({ isNear, day, distance }) => !isNear && day && distance > 0);
  const isOnlyDay = new Set(closing.map(({ day }) => day)).size === 1;
  const far = closing.filter(({ isLabelled, isMarked }) => isLabelled || (isOnlyDay && isMarked));
  const first = (some: Dateline[], isUpdate: boolean) => {
    const alike = some.filter((each) => each.isUpdate === isUpdate);
    return (alike.find(({ isLabelled }) => isLabelled) ?? alike[0])?.part;
  };
  const stated = findPublishedDate(document);
  const statedDay = stated && parseDate(stated.value)?.slice(0, 10);
  // A date well above the headline may be today's, in the site's masthead.
  const exact = near.filter(({ day, distance }) => day && distance >= -MAX_TEXTS_ABOVE && distance <= MAX_TEXTS_BELOW);
  const whole = near.filter(({ day }) => day);
  const part = stated
    ? (near.find(({ day }) => day === statedDay)?.part ?? first(exact, false) ?? stated)
    : (first(whole, false) ??
      findDayInAddress(document) ??
      first(near, false) ??
      first(far, false) ??
      first(whole, true) ??
      first(near, true) ??
      first(far, true) ??
      findStated(document, MODIFIED_PATHS, isDate));
  return part && { ...part, signature: near[0]?.element };
});

/** Blogs and newspapers put the day of publication into an article's permanent address. */
function findDayInAddress(document: Document): ArticlePart | undefined {
  const address = document.querySelector('link[rel~=canonical i]')?.getAttribute('href') ?? '';
  const value = parseDate(/\/((19|20)\d\d[/-]\d\d[/-]\d\d)[/-]\D/.exec(address)?.[1] ?? '');
  return value ? { value } : undefined;
}

const isDate = (text: string) => /^(19[89]|2)/.test(parseDate(text) ?? '');

/** Returns the date of publication that the page's markup states. */
export const findPublishedDate = memoize((document: Document): ArticlePart | undefined => {
  const names = Array.from(
    document.querySelectorAll('meta:is([name], [property])'),
    (tag) => tag.getAttribute('property') ?? tag.getAttribute('name') ?? '',
  ).filter((name) => /^[\w:.-]+$/.test(name) && PUBLISHED_TAG.test(name) && !UPDATED.test(name) && !/last/i.test(name));
  // A tag that is only a time or a stamp may be that of the site's last build.
  const dates = names.filter((name) => /date/i.test(name));
  // A path that starts with a capital names a type, and meta tags are matched in any case.
  const paths = [
    ...PUBLISHED_PATHS,
    ...['Report', 'Review', 'Recipe', 'CreativeWork', 'WebPage'].map((type) => `${type}.datePublished`),
    'Article.dateCreated',
    ...[...dates, ...names].map((name) => name.toLowerCase()),
  ];
  const [element, other] = document.querySelectorAll('[itemprop~=datePublished][content]');
  const value = element?.getAttribute('content') ?? '';
  const isShared = !other || other.getAttribute('content') === value;
  return (
    findStated(document, paths, isDate) ??
    (isShared && isDate(value) ? { value, element, read: '@content' } : undefined)
  );
});

function datelineAt(own: PageText, before: PageText | undefined, locale?: string): Dateline | undefined {
  const time = own.element.closest('time');
  const text = time ? textOf(time) : wholeDateAround(own);
  if (text.length > MAX_DATELINE_LENGTH || !(time || /\d|ago|day/i.test(text))) return;
  const written = FULL_DATES.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(([date]) => Object.keys(interpretDate(date, locale)).length > 1 || parseDate(date, locale))
    .sort((a, b) => a.index - b.index)[0];
  const exact = time?.getAttribute('datetime') ?? '';
  const rest = written ? text.replace(written[0], '') : text;
  if (!written && !isDate(exact) && !(kindOf(text) === 'date' && text.length < 30)) return;
  if (!time && (countWords(rest) > MAX_OTHER_WORDS || isInSentence(own.element))) return;

  const lead = `${before && before.text.length < 30 && !/\d/.test(before.text) ? before.text : ''} ${text.slice(0, written?.index)}`;
  const element = time ?? own.element;
  const names = namesOf(element);
  const isPublished =
    PUBLISHED.test(lead) ||
    /publish/.test(`${element.getAttribute('class')} ${element.getAttribute('itemprop')}`.toLowerCase());
  const isUpdate = UPDATED.test(lead) || (!isPublished && UPDATED.test(names));
  const isBare = countWords(rest) <= MAX_LABEL_WORDS && parseDate(text, locale);
  const value = isBare ? text : (written?.[0] ?? text);
  const part =
    !parseDate(value, locale) && isDate(exact) ? { value: exact, element, read: '@datetime' } : { value, element };
  const isLabelled = isPublished || UPDATED.test(lead);
  return {
    ...own,
    part,
    day: parseDate(part.value, locale)?.slice(0, 10),
    isUpdate,
    isLabelled,
    isMarked: !!time || /date|posted/.test(names),
  };
}

const countWords = (text: string) => text.match(/\p{L}{3,}/gu)?.length ?? 0;

/** A template may give the day, the month and the year an element each. */
function wholeDateAround({ text, element }: PageText): string {
  const parent = /^(19|20)\d\d$/.test(text) && element.parentElement;
  const joined = parent && Array.from(parent.childNodes, (node) => node.textContent).join(' ');
  return joined && joined.length < MAX_DATELINE_LENGTH ? collapseWhitespace(joined).replace(/ ,/g, ',') : text;
}
