import { Readability } from '@mozilla/readability';
import { whileUnchanged } from '../../select/memory';
import { textOf } from '../text';
import { removeClutter } from './clutter';
import { strayPassages } from './passages';

/** Below this, Readability takes its result for a failure and lets the menus back in. Its own 500 is a short news item. */
const SHORTEST_ARTICLE = 140;

/** The main text in an element or a whole page: its paragraphs and subheadings, a line each. */
export function articleOf(root: Element): string {
  // A document without a window loads nothing, and the page stays as it is.
  const copy = root.ownerDocument.implementation.createHTMLDocument('');
  const source = (root.localName === 'html' && root.ownerDocument.body) || root;
  const whole = copy.importNode(source, true);
  copy.body.append(whole.localName === 'body' ? childrenIn(whole) : whole);
  const heading = source.querySelector('h1');
  whileUnchanged(() => removeClutter(copy.body));

  const options = { charThreshold: SHORTEST_ARTICLE, disableJSONLD: true, serializer: (node: Node) => node as Element };
  const content = new Readability(copy, options).parse()?.content;
  if (!content) return '';
  for (const stray of strayPassages(content, heading ? textOf(heading) : '')) stray.remove();
  return textOf(content);
}

function childrenIn(element: Element): DocumentFragment {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return range.extractContents();
}
