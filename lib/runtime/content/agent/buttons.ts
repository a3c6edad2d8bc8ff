import { hash } from '../../../core/base/hash';
import type { Step } from '../../../core/recipe/schema';
import { tidy } from '../../../page/dom/text';
import { lineage } from '../../../page/dom/tree';

const WAYS: Record<NonNullable<Step['sameBy']>, (button: Element) => string> = {
  // Swatches and arrows have no words.
  text: (button) => tidy(button.textContent ?? '') || button.outerHTML,
  html: (button) => button.outerHTML,
  tags: (button) => button.outerHTML.replace(/>[^<]*/g, '>'),
  place: (button) =>
    lineage(button)
      .map((each) => Array.prototype.indexOf.call(each.parentElement?.children ?? [], each))
      .join(),
};

/** The same for a button that the page has drawn anew. */
export const keyOf = (button: Element, sameBy: Step['sameBy'] = 'text') => hash(WAYS[sameBy](button));
