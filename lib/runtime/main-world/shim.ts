import { callMainWorld, OWN_TAB_MARKER, serveMainWorld } from '../rpc/main-world-bridge';
import { createNavigationInterceptor } from './navigation-interceptor';
import { emulateObservers } from './observers';
import { trackRequests } from './requests';
import { trackTimers } from './timers';

/**
 * Chrome cannot limit a script that runs before the page's own to certain tabs. So it starts in each tab on a run's
 * sites, and goes on only in one that Gleaner has sent there.
 */
export function installShimIfOwnTab(): void {
  if (isOwnTab()) installMainWorldShim(true);
}

function isOwnTab(): boolean {
  const marked = location.hash.endsWith(OWN_TAB_MARKER);
  if (marked) history.replaceState(history.state, '', location.href.slice(0, -OWN_TAB_MARKER.length).replace(/#$/, ''));
  try {
    if (marked) sessionStorage.setItem(OWN_TAB_MARKER, '1');
    return !!sessionStorage.getItem(OWN_TAB_MARKER);
  } catch {
    return marked;
  }
}

/** Without `supplies` it only watches what the page is busy with. */
export function installMainWorldShim(supplies: boolean): void {
  const isInstalled = !!callMainWorld('tick');
  if (isInstalled) return;
  const clock = trackTimers();
  const requests = trackRequests(clock.isInInterval);
  const observed = supplies ? emulateObservers() : undefined;
  const isHidden = supplies ? seemAttended() : undefined;
  const { divert, wanted } = createNavigationInterceptor();
  let markedAt = 0;
  serveMainWorld({
    divert,
    mark() {
      markedAt = performance.now();
      requests.answers.length = 0;
    },
    tick() {
      for (const work of isHidden?.() ? [...clock.due(), ...(observed?.() ?? [])] : []) {
        try {
          work();
        } catch (error) {
          reportError(error);
        }
      }
      return {
        supplies,
        requests: requests.paths(),
        answers: requests.answers,
        timerMs: clock.shortestTimerSince(markedAt),
        drawing: clock.isDrawing(),
        diverted: wanted(),
      };
    },
  });
}

/** Pages stop loading when they think that nobody is looking, and a dialog would stop everything. Gives the truth. */
function seemAttended(): () => boolean {
  const hidden = Object.getOwnPropertyDescriptor(Document.prototype, 'hidden')?.get;
  Object.defineProperties(Document.prototype, {
    hidden: { get: () => false, configurable: true },
    visibilityState: { get: () => 'visible', configurable: true },
  });
  addEventListener('visibilitychange', (event) => event.stopImmediatePropagation(), true);
  // Nobody has agreed to what a page asks.
  Object.assign(window, { alert() {}, print() {}, confirm: () => false, prompt: () => null });
  return () => hidden?.call(document);
}
