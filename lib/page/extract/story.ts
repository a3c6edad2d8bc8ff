import { selectorOf } from '../../core/recipe/field';
import type { Field } from '../../core/recipe/schema';
import { findLists, otherThings } from '../detect/lists/lists';
import { pageFields } from '../detect/single/page-fields';
import { subjectType, weightToBeat } from '../detect/single/subject';
import { remembered } from '../dom/memory';
import { select } from '../select/select';
import { firstValue } from '../values/read-value';

const BYLINE = /^((written|posted|story) )?by:? +/i;
const DETECTED_AS: Record<string, string> = { headline: 'title' };

/** The headline, author, date or text of a page that is an article, wherever this page has it. */
export function storyPart(document: Document, part: string, url: string): string | null {
  const field = fieldsOf(document)(url).find(({ name }) => name === (DETECTED_AS[part] ?? part));
  const value = field ? firstValue(select(document, selectorOf(field)), field.read, url) : null;
  return part === 'author' ? (value?.replace(BYLINE, '') ?? null) : value;
}

const fieldsOf = remembered((document: Document) =>
  remembered((url: string): Field[] => {
    const lists = document.body ? findLists(document) : [];
    const [likeliest] = lists;
    if (!document.body || (likeliest && likeliest.weight > weightToBeat(document, likeliest.items))) return [];
    const fields = pageFields(document, url, otherThings(lists));
    const has = (wanted: string) => fields.some(({ name }) => name === wanted);
    // "About us" is a long text too, but nobody signs or dates it.
    const isStory = has('text') && (has('date') || has('author') || subjectType(document) === 'Article');
    return isStory ? fields : [];
  }),
);
