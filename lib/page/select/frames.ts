import { memoize } from '../dom/dom-cache';
import { copyFlatTree, liveNodeOf } from './flat-view';

/** The frames that a selector has entered. A change in one of them counts as a change to the page. */
export const enteredFrames = new Set<HTMLIFrameElement>();

const bases = new WeakMap<Document, string>();

/** Returns the base URL of a node that lies in a frame. */
export const frameBaseUrl = (node: Node) => bases.get(node.ownerDocument as Document);

/**
 * Returns the root element of a same-origin frame. It is a copy, because the frame's own nodes would fail `instanceof`.
 */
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
