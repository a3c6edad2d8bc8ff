import { sample } from '../../core/base/collections';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import { stableClassesOf } from './simple-selectors';
import { findCounterparts, traitsOf } from './traits';
import { bareTextSelector, type KnownValue, selectorForValues } from './value-selector';

const MAX_SAMPLED_ITEMS = 40;

/** Returns a selector for an item's own value in a list whose items lie inside one another. */
export function ownValueSelector(target: Element | Text, root: Element, roots: Element[]): string | undefined {
  const element = elementOf(target);
  const traits = traitsOf(element, root);
  const isInSubitem = (value: Element, item: Element) =>
    selfAndAncestors(value, item).some(
      (each) =>
        each.localName === item.localName &&
        (roots.includes(each) ||
          (each !== value &&
            stableClassesOf(each)[0] === stableClassesOf(item)[0] &&
            !!(item.className || item.matches('li')))),
    );
  const valueIn = (item: Element) =>
    element === root ? item : findCounterparts(element, traits, item).find((value) => !isInSubitem(value, item));
  const others = sample(roots, MAX_SAMPLED_ITEMS).filter((item) => item !== root);
  const values: KnownValue[] = [[root, element], ...others.map((item): KnownValue => [item, valueIn(item)])];
  const selector = selectorForValues(values, true);
  const holdsItems = values.some(([item, value]) => roots.some((other) => other !== item && value?.contains(other)));
  return selector && (holdsItems || target instanceof Text) ? bareTextSelector(selector, '1') : selector;
}
