import { selectorOf } from '../../../core/recipe/field';
import type { Field } from '../../../core/recipe/schema';
import { select } from '../../select/select';
import { firstValue } from '../../values/read-value';
import { inferField } from '../columns/infer-field';
import { findArticleAuthor } from './article-author';
import { findArticleDate } from './article-date';
import { findArticleTitle } from './article-title';
import { isArticle } from './is-article';

const FINDERS = { headline: findArticleTitle, author: findArticleAuthor, date: findArticleDate };

export const findArticlePart = (document: Document, part: string) =>
  Object.hasOwn(FINDERS, part) ? FINDERS[part as keyof typeof FINDERS](document) : undefined;

/**
 * Returns the field that reads an article's title, author or date, with its value on this page. A value that no selector
 * gives by itself, such as two names in a byline, is left to an `article:` read.
 */
export function findArticleField(
  document: Document,
  url: string,
  name: string,
): { field: Field; value: string; element?: Element } | undefined {
  const partName = name === 'title' ? 'headline' : name;
  const part = findArticlePart(document, partName);
  if (!part) return;
  const { element, read, value } = part;
  const field: Field | undefined = element
    ? { ...inferField(element, document, [document]), name, ...(read && { read }) }
    : read
      ? { name, read }
      : undefined;
  const given = field && firstValue(select(document, selectorOf(field)), field.read, url);
  if (given !== value && isArticle(document, url))
    return { field: { name, read: `article:${partName}` }, value, element };
  return field && given ? { field, value: given, element } : undefined;
}
