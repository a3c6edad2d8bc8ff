import { memoize } from '../dom/dom-cache';
import { copyFlatTree, liveNodeOf } from './flat-view';

/** The frames that a selector has entered. Changes in them are changes to the page. */
export const enteredFrames = new Set<HTMLIFrameElement>();

const bases = new WeakMap<Document, string>();

/** What the addresses in a node resolve against, if it lies in a frame. */
export const frameBaseUrl = (node: Node) => bases.get(node.ownerDocument as Document);

/** The root of what a frame shows, if that is of the page's own origin. A copy, since its nodes have other classes. */
export const frameRootOf = memoize((element: Element): Element | undefined => {
  if (element.localName === 'form') return;
  const frame = liveNodeOf(element) as HTMLIFrameElement;
  if (frame.contentWindow) enteredFrames.add(frame);
  if (frame.loading === 'lazy') frame.loading = 'eager';
  const shown = frame.contentDocument;
  if (!shown?.documentElement) return;
  const copy = copyFlatTree(shown).document;
  bases.set(copy, shown.baseURI);
  return copy.documentElement;
});
