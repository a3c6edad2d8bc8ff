import { liveNodeOf } from '../../../page/select/flat-view';
import { selectElements } from '../../../page/select/select';

// Chrome does not say which of a tab's frames an element holds. Its place in `window.frames` is known on both sides.

/** The place of the frame that a selector finds. One in a shadow root has none, and gets -1. */
export function locateFrame(document: Document, selector: string): { index: number; src: string } | undefined {
  const [frame] = selectElements(document, selector).map(liveNodeOf);
  if (!(frame instanceof HTMLIFrameElement || frame instanceof HTMLFrameElement)) return;
  // It would otherwise load only once it is seen.
  if (frame instanceof HTMLIFrameElement && frame.loading === 'lazy') frame.loading = 'eager';
  const all = Array.from({ length: frames.length }, (_, i) => frames[i]);
  return { index: all.indexOf(frame.contentWindow ?? undefined), src: frame.src };
}
