import { memoize } from './dom-cache';

/**
 * Returns an element's class, id and custom tag as words, such as "article image caption" for `articleImage__caption`.
 */
export const nameWords = memoize((element: Element) =>
  splitIntoWords(
    `${element.localName.includes('-') ? element.localName : ''} ${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`,
  ),
);

const splitIntoWords = memoize((names: string) =>
  names
    // Utility variants such as `md:flex`, and classes made from a post's tags, do not describe the element.
    .replace(/(?<!\S)(\S*[:[]|(tag|category|has|no|with|without)-)\S*/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase(),
);
