import { maxBy } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { collapseWhitespace } from '../../dom/whitespace';
import { readStructuredData } from '../../values/data/structured-data';
import { mainHeadingOf, zoneWeight } from '../signals/zones';

/** An article's headline, author or date. */
export interface ArticlePart {
  value: string;
  /** The element that shows the value, perhaps among other words. */
  element?: Element;
  /** The read that gives the value from the element, or from the page if there is no element. */
  read?: string;
  /** Where the page shows such a part beside its headline. A meta tag is weaker, since any page of a site may have it. */
  signature?: Element;
}

const TITLE_SEPARATOR = /\s+[|–—·•»:-]+\s+|\s*[|｜]\s*/;
/** A heading with this share of words in common with a stated title is that title. */
const SAME_TITLE = 0.75;
/** A main heading with a smaller share may name the site or the section. */
const RELATED_TITLE = 0.4;
const MAX_HEADINGS = 100;

/** Returns the first of the paths that has a value in the page's structured data. */
export function findStated(
  document: Document,
  paths: string[],
  isValid = (_: string) => true,
): ArticlePart | undefined {
  for (const path of paths) {
    const [value] = readStructuredData(document.documentElement, path, document.baseURI);
    if (value && isValid(value)) return { value, read: `data:${path}` };
  }
}

export const siteNameOf = (document: Document) => findStated(document, ['og:site_name', 'WebSite.name'])?.value;

/** Returns the headline as the page shows it. The titles for tabs and search engines only help to choose the heading. */
export const findArticleTitle = memoize((document: Document): ArticlePart | undefined => {
  const stated = ['Article.headline', 'og:title'].flatMap((path) => findStated(document, [path]) ?? []);
  const site = siteNameOf(document);
  const titles = [...stated, { value: collapseWhitespace(document.title) }].flatMap((title): ArticlePart[] => {
    const value = withoutSiteName(title.value, site);
    return !value ? [] : value === title.value ? [title] : [{ value }];
  });
  const likeness = (heading: Element) => Math.max(0, ...titles.map(({ value }) => wordOverlap(textOf(heading), value)));
  const main = mainHeadingOf(document);
  const others =
    main && likeness(main) >= RELATED_TITLE
      ? []
      : [...document.querySelectorAll('h1, h2, h3, [itemprop~=headline], [class*=title i], [class*=headline i]')]
          .filter((each) => each.childElementCount < 4 && !each.closest('nav, footer, head, a, li'))
          .slice(0, MAX_HEADINGS)
          .filter((each) => textOf(each) !== site && likeness(each) >= SAME_TITLE);
  const element =
    maxBy(others, (each) => likeness(each) + zoneWeight(each) + Number(each.matches('h1, h2'))) ??
    (main && textOf(main) !== site ? main : undefined);
  return element ? { value: textOf(element), element } : titles[0];
});

/** Without a stated name, the shorter end of "Headline | Site" is taken for the site's. */
function withoutSiteName(title: string, site?: string): string {
  const parts = title.split(TITLE_SEPARATOR);
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (parts.length < 2) return title === site ? '' : title;
  const startsWithSite = first === site || (last !== site && last.length > 2 * first.length);
  if (startsWithSite) return title.slice(title.indexOf(parts[1] as string, first.length));
  return title.slice(0, title.lastIndexOf(last)).replace(/[\s|｜–—·•»:-]+$/, '');
}

function wordOverlap(a: string, b: string): number {
  const [left, right] = [a, b].map((text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu))) as [
    Set<string>,
    Set<string>,
  ];
  return (2 * [...left].filter((word) => right.has(word)).length) / (left.size + right.size) || 0;
}
