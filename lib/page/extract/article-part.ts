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

/** The headline, author, date or text of a page that is an article, wherever this page has it. */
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
    // "About us" is a long text too, but nobody signs or dates it.
    const isStory = has('text') && (has('date') || has('author') || mainEntityType(document) === 'Article');
    return isStory ? fields : [];
  }),
);
