import { memoize } from './dom-cache';

/** An element's class, id and custom tag as plain words: "article image caption" of `articleImage__caption`. */
export const nameWords = (element: Element) =>
  splitIntoWords(
    `${element.localName.includes('-') ? element.localName : ''} ${element.getAttribute('class') ?? ''} ${element.getAttribute('id') ?? ''}`,
  );

const splitIntoWords = memoize((names: string) =>
  names
    // Utility classes with a variant, and those that a blog makes of a post's tags, say nothing of the element.
    .replace(/(?<!\S)(\S*[:[]|(tag|category|has|no|with|without)-)\S*/g, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .toLowerCase(),
);
