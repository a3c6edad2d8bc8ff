import { remembered } from './memory';
import { isUnread } from './text';

const SHORTEST_PROSE = 50;

/** How much running text an element holds: not labels, menus or links. */
export const proseIn = remembered((element: Element): number => {
  if (isUnread(element) || element.localName === 'a') return 0;
  let [own, inside] = [0, 0];
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) own += node.data.trim().length;
    else if (node instanceof Element) inside += proseIn(node);
  }
  return inside + (own >= SHORTEST_PROSE ? own : 0);
});
