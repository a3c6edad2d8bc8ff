import { siteOf } from '../../../../core/url/sites';
import { LOGIN_BLOCKER } from '../../../../page/parse/blockers';
import type { PageSnapshot } from '../../../rpc/agent-protocol';
import type { ObservedResponse } from '../../../rpc/main-world-bridge';
import { VisitError, visitError } from '../../../rpc/visit-error';

export const isSameSite = (url: string, page: PageSnapshot) =>
  URL.canParse(url) && URL.canParse(page.url) && siteOf(url) === siteOf(page.url);

/** The same for every page and item that one API is asked for. */
const kindOf = ({ url }: ObservedResponse) => url.replace(/[?#].*/, '').replace(/\d+/g, '0');
const isGood = ({ status }: ObservedResponse) => status > 0 && status < 400;
const isPassing = ({ status }: ObservedResponse) => status === 0 || status === 429 || status >= 500;
const isDenial = ({ status }: ObservedResponse) => status === 401 || status === 403;

/** Which of a page type's own requests matter. Trackers fail all the time, and so does "who is logged in?". */
export class DataRequests {
  /** Values have followed their answers. */
  private readonly sources = new Set<string>();
  /** They have failed on a page that lacked nothing. */
  private readonly needless = new Set<string>();

  /** The page's values have just changed. `known` of its answers were there a pulse ago. */
  credit({ answers = [] }: PageSnapshot, known: number): void {
    for (const answer of answers.slice(Math.min(known, answers.length - 1)))
      if (isGood(answer) && !answer.routine) this.sources.add(kindOf(answer));
  }

  /** Whether the last action has made the page ask for rows. */
  hasAsked(pulse: PageSnapshot): boolean {
    const { sources } = this;
    return !!pulse.answers?.some((each) =>
      sources.size ? sources.has(kindOf(each)) : !each.routine && isSameSite(each.url, pulse),
    );
  }

  /** A request that has failed is not the end of a list, nor an empty value. `came`: what was awaited is there. */
  throwIfFailed(pulse: PageSnapshot, came: boolean): void {
    const lastOwn = pulse.answers?.findLast(({ url }) => isSameSite(url, pulse));
    for (const answer of failuresIn(pulse)) {
      const [kind, isOwn] = [kindOf(answer), isSameSite(answer.url, pulse)];
      if (this.sources.has(kind)) {
        if (isPassing(answer) || isDenial(answer)) throw faultFor(answer);
      } else if (came && pulse.filled === 'all') this.needless.add(kind);
      else if (!came && !this.needless.has(kind)) {
        const isEmptyHanded = pulse.filled !== 'some';
        const mayBeSource = isOwn || (isEmptyHanded && answer.status > 0 && !this.sources.size);
        if (isPassing(answer) ? mayBeSource : isDenial(answer) && isEmptyHanded && answer === lastOwn)
          throw faultFor(answer);
      }
    }
  }

  /** For a step that has left the earlier rows standing: if its request was turned down, they are not its answer. */
  throwIfTurnedDown(pulse: PageSnapshot): void {
    const matters = (answer: ObservedResponse) =>
      this.sources.has(kindOf(answer)) || (isSameSite(answer.url, pulse) && !this.needless.has(kindOf(answer)));
    const answer = failuresIn(pulse).find(matters);
    if (answer) throw faultFor(answer);
  }
}

/** Those that the page has not made good by asking again. */
const failuresIn = ({ answers = [] }: PageSnapshot) =>
  answers.filter(
    (answer, i) => !isGood(answer) && !answers.slice(i + 1).some((later) => isGood(later) && later.url === answer.url),
  );

function faultFor(answer: ObservedResponse): VisitError {
  const { status, retryAfter } = answer;
  if (isDenial(answer))
    return new VisitError({ status, problem: { ...LOGIN_BLOCKER, message: 'The site no longer accepts your login' } });
  if (status === 0)
    return visitError(navigator.onLine ? 'network' : 'offline', 'The page’s own request for its rows failed');
  return new VisitError({
    status,
    retryAfter,
    problem: { reason: 'http', message: `HTTP ${status}, when the page asked for its rows` },
  });
}
