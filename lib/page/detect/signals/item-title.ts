import { maxBy } from '../../../core/base/collections';
import { memoize } from '../../dom/dom-cache';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { semanticNamesOf } from '../../selector-gen/simple-selectors';
import { contentPartsOf, hasOwnText } from './content-parts';
import { WEIGHT } from './weights';

const TITLE_WORDS = /\b(title|name|heading|headline|subject)\b/;
const OTHER_NAMES = /\b(company|brand|author|user|seller|vendor|category|sub)\b|subtitle/;

/** Scores a part of an item as its title. */
export function titleScore(part: Element, item: Element): number {
  const { title } = WEIGHT;
  const text = textOf(part);
  const ancestors = [...selfAndAncestors(part, item).slice(0, 3)];
  const words = ancestors.flatMap(semanticNamesOf);
  const heading = selfAndAncestors(part, item.parentElement).find((each) => /^h[1-6]$/.test(each.localName));
  return (
    (heading ? title.heading - Number(heading.localName[1]) / 10 : 0) +
    (words.some((each) => TITLE_WORDS.test(each)) || (item.localName === 'dt' && item.contains(part))
      ? title.named
      : 0) -
    (words.some((each) => OTHER_NAMES.test(each)) ? title.named : 0) +
    (part.closest('a') ? title.link : 0) +
    (kindOf(text) === 'words' && !/^(https?:|www\.)|^\P{L}*$/u.test(text) ? 0 : title.notWords) +
    (text.length > 200 ? title.tooLong : (title.length * Math.min(text.length, 40)) / 40)
  );
}

export const itemTitleOf = memoize((item: Element): Element | undefined => {
  return maxBy(contentPartsOf(item).filter(hasOwnText), (part) => titleScore(part, item));
});
