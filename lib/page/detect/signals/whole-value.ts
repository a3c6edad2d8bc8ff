import { foldsRestOf } from '../../dom/folds';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { kindOf } from '../../dom/value-kind';
import { labelBefore } from '../../selector-gen/labels';
import { hasOwnText } from './content-parts';

const EMPHASIS = /^(b|strong|em|i|u|mark|sup|sub|font)$/;

/**
 * Returns the whole value when the person points at a piece of it: a highlighted word, the cents of a price, or part of
 * an icon.
 */
export function expandToWholeValue(element: Element, within?: Element): Element {
  let whole = element.closest('svg') ?? element;
  for (const parent of selfAndAncestors(whole, within?.parentElement).slice(1, 4)) {
    const [mine, all] = [textOf(whole), textOf(parent)];
    const emphasised =
      EMPHASIS.test(whole.localName) &&
      !whole.className &&
      hasOwnText(parent) &&
      !/:\s*$/.test(whole.previousSibling?.textContent ?? '');
    const onePrice = kindOf(all) === 'money' && /^\D{0,4}\d[\d.,\s]*\D{0,4}$/.test(all) && !all.includes('\n');
    const inRowOfIcons = whole.matches('svg, i:empty') && !all && parent.childElementCount > 2;
    const isIcon = inRowOfIcons || (whole.localName === 'svg' && parent.matches('a, button'));
    const inSentence =
      emphasised &&
      mine !== all &&
      kindOf(mine) === 'words' &&
      !labelBefore(whole) &&
      !!parent.closest('a, h1, h2, h3, h4, p');
    const goesOnInFold = whole.localName === 'span' && parent !== within && foldsRestOf(parent);
    if (isIcon || inSentence || goesOnInFold || (onePrice && mine && (mine !== all || kindOf(mine) !== 'money')))
      whole = parent;
    else break;
  }
  return whole;
}
