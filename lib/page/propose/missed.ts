import type { Root } from '../dom/tree';
import { elementOf } from '../dom/tree';
import type { PlacedColumn } from './places';

/** The least resemblance at which a click is taken for a missed match and not for something new. */
export const MISSED = 0.5;

export function exampleOf({ matches, roots }: PlacedColumn): [Element, Root] | undefined {
  const i = matches.findIndex((found) => found.length);
  const [match, root] = [matches[i]?.[0], roots[i]];
  return match && root && [elementOf(match), root];
}
