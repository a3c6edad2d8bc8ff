import { memoize } from '../dom/dom-cache';
import { cssString } from '../select/css-syntax';
import { COST, cheapest, type SelectorCandidate } from './costs';
import { nameSelectorsOf, tagSelectorOf } from './simple-selectors';

/** An id such as `post_message_1207` names its template before the record's number. */
const NUMBERED_ID = /^([a-z][a-z_-]*?[_-]?)\d+$/i;
const RECORD_TAGS = /^(article|li|dd|dt|tr|\w+-.+)$/;

/** Returns the selectors that an element shares with others from the same line of a template, wherever they lie. */
export const templateKeysOf = memoize((element: Element): SelectorCandidate[] => {
  const tag = tagSelectorOf(element);
  const stem = NUMBERED_ID.exec(element.getAttribute('id') ?? '')?.[1];
  const names = nameSelectorsOf(element).filter(({ css }) => !/^[.#].*\d{3}|colspan/.test(css));
  return [
    ...cheapest(names, 4).map(({ css, cost }) => ({ css: tag.css + css, cost })),
    ...(stem ? [{ css: `${tag.css}[id^=${cssString(stem)}]`, cost: COST.attribute }] : []),
    ...(RECORD_TAGS.test(element.localName) ? [tag] : []),
  ];
});
