import { findArticlePart } from '../detect/single/article-fields';
import { isArticle } from '../detect/single/is-article';
import { extractArticleText } from '../values/article/article';

/** Returns an article's headline, author, date or text, detected anew on each page. Other pages give null. */
export function readArticlePart(document: Document, part: string, url: string): string | null {
  if (!isArticle(document, url)) return null;
  return (
    (part === 'text' ? extractArticleText(document.documentElement) : findArticlePart(document, part)?.value) || null
  );
}
