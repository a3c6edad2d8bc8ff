import { builtIn } from '../dom/named-elements';
import { shadowRootsIn, type View, viewOf } from './flat-view';
import { enteredFrames } from './frames';

/** Attaching a shadow root tells no observer, so they are counted again this often. */
const RECOUNT_MS = 250;
const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };

/** Gives the view of this page as it now is. `changed` hears of changes, also inside shadow roots. */
export function watchView(changed: (targets: Node[]) => void, signal: AbortSignal): () => View {
  let view: View | undefined;
  let countedAt = 0;
  const hear = (records: MutationRecord[]) => {
    const targets = records
      .map(({ target }) => target)
      .filter((target) => builtIn(target).nodeName !== 'GLEANER-PICKER');
    if (!targets.length) return;
    view = undefined;
    changed(targets);
  };
  const observer = new MutationObserver(hear);
  observer.observe(document, CHANGES);
  signal.addEventListener('abort', () => observer.disconnect());
  const watched = new WeakSet<Document>();
  return () => {
    hear(observer.takeRecords());
    for (const frame of enteredFrames) {
      const { contentDocument: inside, isConnected } = frame;
      if (!isConnected) enteredFrames.delete(frame);
      if (!inside || watched.has(inside)) continue;
      watched.add(inside);
      observer.observe(inside, CHANGES);
      changed([frame]);
    }
    if (view && performance.now() - countedAt < RECOUNT_MS) return view;
    countedAt = performance.now();
    const roots = view && shadowRootsIn(document);
    if (view && roots?.length === view.shadowRoots.length) return view;
    if (roots) changed(roots.filter((root) => !view?.shadowRoots.includes(root)));
    view = viewOf(document);
    for (const root of view.shadowRoots) observer.observe(root, CHANGES);
    return view;
  };
}
