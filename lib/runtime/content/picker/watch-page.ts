import type { View } from '../../../page/select/flat-view';
import { watchView } from '../../../page/select/watched-view';

const SETTLE_MS = 150;
/** A job rests this many times as long as it took, so a restless page stays usable however large it is. */
const REST = 4;
/** A shadow root is found only by looking for it. */
const LOOK_EVERY_MS = 500;

/** Runs each job soon after the page or its address has changed. Gives the page's view. */
export function watchPage(signal: AbortSignal, ...jobs: (() => void)[]): () => View {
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
  const view = watchView(changed, signal);
  const looking = setInterval(view, LOOK_EVERY_MS);
  signal.addEventListener('abort', () => clearInterval(looking));
  for (const type of ['popstate', 'hashchange']) addEventListener(type, changed, { signal });
  return view;
}
