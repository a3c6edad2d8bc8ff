import { DAY_MONTH, interpretDate, MONTH_DAY, parseDate, YEAR_FIRST, YEAR_LAST } from '../../../core/clean/date';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { kindOf } from '../../dom/value-kind';
import { type ArticlePart, findStated } from './article-title';
import { bylineTextsOf, isInSentence, namesOf, nearestFirst, type PageText } from './byline-texts';

const PUBLISHED_PATHS = ['Article.datePublished', 'article:published_time'];
/** Meta tags have many names for the date of publication, such as `pubdate`, `DC.date.issued` and `publish-date`. */
const PUBLISHED_TAG = /publi(sh|cation)|pub.?date|issued|created|^(\w+[.:_])?date$/i;
const MODIFIED_PATHS = ['Article.dateModified', 'article:modified_time'];
const UPDATED = /updat|modifi|edited|reviewed|revised|aktualis|mis à jour|actualiz|atualiz|aggiorn|обновл/i;
const PUBLISHED = /publi[sécs]|posted|created|veröffentlicht|pubblic|опубликов/i;
const FULL_DATES = [YEAR_FIRST, YEAR_LAST, DAY_MONTH, MONTH_DAY];
/** A shown date overrules the markup only within this many texts of the headline. */
const [MAX_TEXTS_ABOVE, MAX_TEXTS_BELOW] = [2, 12];
const MAX_DATELINE_LENGTH = 120;
/** A dateline has few words besides its date. A sentence that mentions a day has more. */
const MAX_OTHER_WORDS = 8;

interface Dateline extends PageText {
  part: ArticlePart;
  /** The day as ISO 8601, unless the text is relative or leaves it open. */
  day?: string;
  isUpdate: boolean;
  isLabelled: boolean;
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
  const far = datelines.filter(({ isNear, isLabelled, day }) => !isNear && isLabelled && day);
  const first = (some: Dateline[], isUpdate: boolean) => {
    const alike = some.filter((each) => each.isUpdate === isUpdate);
    return (alike.find(({ isLabelled }) => isLabelled) ?? alike[0])?.part;
  };
  const stated = findPublishedDate(document);
  const statedDay = stated && parseDate(stated.value)?.slice(0, 10);
  // A date well above the headline may be today's, in the site's masthead.
  const exact = near.filter(({ day, distance }) => day && distance >= -MAX_TEXTS_ABOVE && distance <= MAX_TEXTS_BELOW);
  const part = stated
    ? (near.find(({ day }) => day === statedDay)?.part ?? first(exact, false) ?? stated)
    : (first(near, false) ??
      first(near, true) ??
      first(far, false) ??
      first(far, true) ??
      findStated(document, MODIFIED_PATHS, isDate));
  return part && { ...part, signature: near[0]?.element };
});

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
    'WebPage.datePublished',
    ...[...dates, ...names].map((name) => name.toLowerCase()),
  ];
  const [element, other] = document.querySelectorAll('meta[itemprop=datePublished]');
  const value = element?.getAttribute('content') ?? '';
  const isShared = !other || other.getAttribute('content') === value;
  return (
    findStated(document, paths, isDate) ??
    (isShared && isDate(value) ? { value, element, read: '@content' } : undefined)
  );
});

function datelineAt(own: PageText, before: PageText | undefined, locale?: string): Dateline | undefined {
  const time = own.element.closest('time');
  const text = time ? textOf(time) : own.text;
  if (text.length > MAX_DATELINE_LENGTH || !(time || /\d|ago|day/i.test(text))) return;
  const written = FULL_DATES.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(([date]) => Object.keys(interpretDate(date, locale)).length > 1 || parseDate(date, locale))
    .sort((a, b) => a.index - b.index)[0];
  const exact = time?.getAttribute('datetime') ?? '';
  const rest = written ? text.replace(written[0], '') : text;
  if (!written && !isDate(exact) && !(kindOf(text) === 'date' && text.length < 30)) return;
  if (!time && ((rest.match(/\p{L}{3,}/gu)?.length ?? 0) > MAX_OTHER_WORDS || isInSentence(own.element))) return;

  const lead = `${before && before.text.length < 30 && !/\d/.test(before.text) ? before.text : ''} ${text.slice(0, written?.index)}`;
  const element = time ?? own.element;
  const names = namesOf(element);
  const isPublished =
    PUBLISHED.test(lead) ||
    /publish/.test(`${element.getAttribute('class')} ${element.getAttribute('itemprop')}`.toLowerCase());
  const isUpdate = UPDATED.test(lead) || (!isPublished && UPDATED.test(names));
  const value = parseDate(text, locale) ? text : (written?.[0] ?? text);
  const part =
    !parseDate(value, locale) && isDate(exact) ? { value: exact, element, read: '@datetime' } : { value, element };
  const isLabelled = isPublished || UPDATED.test(lead);
  return { ...own, part, day: parseDate(part.value, locale)?.slice(0, 10), isUpdate, isLabelled };
}
