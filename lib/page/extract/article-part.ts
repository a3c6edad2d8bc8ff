import { selectorOf } from '../../core/recipe/field';
import type { Field } from '../../core/recipe/schema';
import { findLists, itemsOfOtherPages } from '../detect/lists/find-lists';
import { mainListThreshold } from '../detect/single/main-list-threshold';
import { detectPageFields } from '../detect/single/page-fields';
import { mainEntityType } from '../detect/single/subject';
import { memoize } from '../dom/dom-cache';
import { select } from '../select/select';
import { firstValue } from '../values/read-value';

const BYLINE = /^((written|posted|story) )?by:? +/i;
const DETECTED_AS: Record<string, string> = { headline: 'title' };

/** Returns an article's headline, author, date or text, detected anew on each page. Other pages give null. */
export function readArticlePart(document: Document, part: string, url: string): string | null {
  const field = articleFieldsOf(document)(url).find(({ name }) => name === (DETECTED_AS[part] ?? part));
  const value = field ? firstValue(select(document, selectorOf(field)), field.read, url) : null;
  return part === 'author' ? (value?.replace(BYLINE, '') ?? null) : value;
}

const articleFieldsOf = memoize((document: Document) =>
  memoize((url: string): Field[] => {
    const lists = document.body ? findLists(document) : [];
    const [likeliest] = lists;
    if (!document.body || (likeliest && likeliest.weight > mainListThreshold(document, likeliest.items))) return [];
    const fields = detectPageFields(document, url, itemsOfOtherPages(lists));
    const has = (wanted: string) => fields.some(({ name }) => name === wanted);
    // An author, a date or structured data is required, because "About us" is a long text too.
    const isArticle = has('text') && (has('date') || has('author') || mainEntityType(document) === 'Article');
    return isArticle ? fields : [];
  }),
);
