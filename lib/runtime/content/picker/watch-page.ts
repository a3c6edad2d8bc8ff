import { addressOfLocation } from '../../../core/base/practice-address';
import type { FlatView } from '../../../page/select/flat-view';
import { observeFlatView } from '../../../page/select/observe-flat-view';

const SETTLE_MS = 150;
/** A job rests this many times as long as it took, so a page that keeps changing stays usable however large it is. */
const REST_FACTOR = 4;
/** No event reports a new shadow root, so the page is polled. */
const POLL_MS = 500;

/** Runs each job soon after the page or its address has changed. Returns a getter for the page's view. */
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
      timer ??= setTimeout(run, Math.max(SETTLE_MS, REST_FACTOR * tookMs));
    };
  });
  const changed = () => {
    for (const schedule of schedulers) schedule();
  };
  const view = observeFlatView(changed, signal);
  const poll = setInterval(view, POLL_MS);
  signal.addEventListener('abort', () => clearInterval(poll));
  for (const type of ['popstate', 'hashchange']) addEventListener(type, changed, { signal });
  return view;
}

/** The address of the page that the picker is in. */
export const currentAddress = () => addressOfLocation(location.href);
