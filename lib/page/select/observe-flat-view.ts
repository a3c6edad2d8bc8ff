import { unclobbered } from '../dom/dom-clobbering';
import { createFlatView, type FlatView, shadowRootsIn } from './flat-view';
import { enteredFrames } from './frames';

/** Attaching a shadow root triggers no MutationObserver, so the roots are counted again at this interval. */
const RECOUNT_MS = 250;
const OBSERVER_OPTIONS = { subtree: true, childList: true, attributes: true, characterData: true };

/** Returns a getter for the page's current flat view. `changed` is called on mutations, also inside shadow roots. */
export function observeFlatView(changed: (targets: Node[]) => void, signal: AbortSignal): () => FlatView {
  let view: FlatView | undefined;
  let countedAt = 0;
  const onMutations = (records: MutationRecord[]) => {
    const targets = records
      .map(({ target }) => target)
      .filter((target) => unclobbered(target).nodeName !== 'GLEANER-PICKER');
    if (!targets.length) return;
    view = undefined;
    changed(targets);
  };
  const observer = new MutationObserver(onMutations);
  observer.observe(document, OBSERVER_OPTIONS);
  signal.addEventListener('abort', () => observer.disconnect());
  const watched = new WeakSet<Document>();
  return () => {
    onMutations(observer.takeRecords());
    for (const frame of enteredFrames) {
      const { contentDocument: inside, isConnected } = frame;
      if (!isConnected) enteredFrames.delete(frame);
      if (!inside || watched.has(inside)) continue;
      watched.add(inside);
      observer.observe(inside, OBSERVER_OPTIONS);
      changed([frame]);
    }
    if (view && performance.now() - countedAt < RECOUNT_MS) return view;
    countedAt = performance.now();
    const roots = view && shadowRootsIn(document);
    if (view && roots?.length === view.shadowRoots.length) return view;
    if (roots) changed(roots.filter((root) => !view?.shadowRoots.includes(root)));
    view = createFlatView(document);
    for (const root of view.shadowRoots) observer.observe(root, OBSERVER_OPTIONS);
    return view;
  };
}
