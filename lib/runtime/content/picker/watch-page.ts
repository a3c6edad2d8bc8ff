import { addressOfLocation } from '../../../core/base/practice-address';
import type { FlatView } from '../../../page/select/flat-view';
import { observeFlatView } from '../../../page/select/observe-flat-view';

const SETTLE_MS = 150;
/** A job rests this many times as long as it took, so a restless page stays usable however large it is. */
const REST = 4;
/** A shadow root is found only by looking for it. */
const LOOK_EVERY_MS = 500;

/** Runs each job soon after the page or its address has changed. Gives the page's view. */
export function watchPage(signal: AbortSignal, ...jobs: (() => void)[]): () => FlatView {
  const schedulers = jobs.map((job) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let tookMs = 0;
    signal.addEventListener('abort', () => clearTimeout(timer));
    const run = () => {
      const start = performance.now();
      timer = undefined;
      job();
      tookMs = performance.now() - start;
    };
    return () => {
      timer ??= setTimeout(run, Math.max(SETTLE_MS, REST * tookMs));
    };
  });
  const changed = () => {
    for (const schedule of schedulers) schedule();
  };
  const view = observeFlatView(changed, signal);
  const looking = setInterval(view, LOOK_EVERY_MS);
  signal.addEventListener('abort', () => clearInterval(looking));
  for (const type of ['popstate', 'hashchange']) addEventListener(type, changed, { signal });
  return view;
}

/** The address of the page that the picker is in. */
export const currentAddress = () => addressOfLocation(location.href);
