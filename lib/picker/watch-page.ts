const SETTLE_MS = 150;
/** A job rests this many times as long as it took, so a restless page stays usable however large it is. */
const REST = 4;

/** Runs each job soon after the page or its address has changed. Changes to `ignored` do not count. */
export function watchPage(ignored: () => Element | undefined, signal: AbortSignal, ...jobs: (() => void)[]): void {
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
  const observer = new MutationObserver((records) => records.some(({ target }) => target !== ignored()) && changed());
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  signal.addEventListener('abort', () => observer.disconnect());
  for (const type of ['popstate', 'hashchange']) addEventListener(type, changed, { signal });
}
