import { isServed, OWN_TAB, serveWorld } from '../rpc/main-world-bridge';
import { watchClock } from './clock';
import { diverter } from './divert';
import { standInForObservers } from './observers';
import { watchRequests } from './requests';

/**
 * Chrome cannot limit a script that runs before the page's own to certain tabs. So it starts in each tab on a run's
 * sites, and goes on only in one that Gleaner has sent there.
 */
export function startInOwnTab(): void {
  if (isOwnTab()) startWorld(true);
}

function isOwnTab(): boolean {
  const marked = location.hash.endsWith(OWN_TAB);
  if (marked) history.replaceState(history.state, '', location.href.slice(0, -OWN_TAB.length).replace(/#$/, ''));
  try {
    if (marked) sessionStorage.setItem(OWN_TAB, '1');
    return !!sessionStorage.getItem(OWN_TAB);
  } catch {
    return marked;
  }
}

/** Without `supplies` it only watches what the page is busy with. */
export function startWorld(supplies: boolean): void {
  if (isServed()) return;
  const clock = watchClock();
  const requests = watchRequests(clock.isInInterval);
  const observed = supplies ? standInForObservers() : undefined;
  const isHidden = supplies ? seemAttended() : undefined;
  const { divert, wanted } = diverter();
  let markedAt = 0;
  serveWorld({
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
