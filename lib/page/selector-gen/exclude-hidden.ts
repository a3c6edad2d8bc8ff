import { unclobbered } from '../dom/dom-clobbering';
import type { QueryRoot } from '../dom/traversal';
import { selfAndAncestors } from '../dom/traversal';
import { liveNodeOf } from '../select/flat-view';
import { selectElements } from '../select/select';
import { withFilter } from './combine';

const isShown = (element: QueryRoot) =>
  !(element instanceof Element) || unclobbered(liveNodeOf(element)).checkVisibility({ visibilityProperty: true });

/**
 * Shops put "Sold out" on every card and let a style sheet hide it. A match is read even if it is hidden, so the class or
 * attribute that marks the hidden matches is added to the selector. This only works on a live page.
 */
export function excludeHiddenMatches(selector: string, picked: Element, roots: QueryRoot[]): string {
  if (!isShown(picked)) return selector;
  const matches = roots.filter(isShown).flatMap((root) => selectElements(root, selector).slice(0, 1));
  const [shown, hidden] = [matches.filter(isShown), matches.filter((each) => !isShown(each))];
  if (!hidden[0]) return selector;
  const selectorsOf = (element: Element) =>
    selfAndAncestors(element)
      .slice(0, 6)
      .flatMap((each, up) => {
        const selectors = [
          '[hidden]',
          '[style*="none"]',
          ...Array.from(each.classList, (name) => `.${CSS.escape(name)}`),
        ];
        return selectors.map((part) => (up ? `${part} *` : part));
      });
  const filters = [
    ...selectorsOf(hidden[0]).map((part) => `:not(${part})`),
    ...selectorsOf(picked).map((part) => `:is(${part})`),
  ];
  const filter = filters.find(
    (css) => shown.every((each) => each.matches(css)) && !hidden.some((each) => each.matches(css)),
  );
  return filter ? withFilter(selector, filter) : selector;
}
