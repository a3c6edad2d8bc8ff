import { siteOf } from '../../../../core/url/sites';
import { LOGIN_BLOCKER } from '../../../../page/parse/blockers';
import { endpointOf } from '../../../../page/site-data/exchange';
import type { PageSnapshot } from '../../../rpc/agent-protocol';
import type { ObservedResponse } from '../../../rpc/main-world-bridge';
import { VisitError, visitError } from '../../../rpc/visit-error';

export const isSameSite = (url: string, page: PageSnapshot) =>
  URL.canParse(url) && URL.canParse(page.url) && siteOf(url) === siteOf(page.url);

const isSuccess = ({ status }: ObservedResponse) => status > 0 && status < 400;
export const isSound = (response: ObservedResponse) => isSuccess(response) && !response.body?.isError;
export const isTransient = ({ status }: ObservedResponse) => status === 0 || status === 429 || status >= 500;
const isDenied = ({ status }: ObservedResponse) => status === 401 || status === 403;

/**
 * Learns which of a page type's own requests bring its data, so that only their failures fail a visit.
 * Trackers fail all the time, and so do checks of who is logged in.
 */
export class DataRequests {
  /** The endpoints whose responses have been followed by new values. */
  private readonly dataEndpoints = new Set<string>();
  /** The endpoints that have failed on a page which lacked nothing. */
  private readonly irrelevantEndpoints = new Set<string>();

  /** Credits new values to the latest responses. The previous snapshot already had `earlierCount` of them. */
  noteValuesChanged({ responses = [] }: PageSnapshot, earlierCount: number): void {
    for (const response of responses.slice(Math.min(earlierCount, responses.length - 1)))
      if (isSound(response) && !response.isPolling) this.dataEndpoints.add(endpointOf(response));
  }

  /** True if the last action has made the page ask for data. */
  hasRequestedData(snapshot: PageSnapshot): boolean {
    return this.responsesIn(snapshot).length > 0;
  }

  /** Returns the responses that may have brought data. Until an endpoint is known to, any of the site's own may. */
  responsesIn(snapshot: PageSnapshot): ObservedResponse[] {
    return (snapshot.responses ?? []).filter((response) =>
      this.dataEndpoints.size ? this.bringsData(response) : !response.isPolling && isSameSite(response.url, snapshot),
    );
  }

  bringsData(response: ObservedResponse): boolean {
    return this.dataEndpoints.has(endpointOf(response));
  }

  /**
   * Throws if a request for data has failed, which must not pass for the end of a list or for an empty value.
   * `hasArrived` is true if the awaited content is there.
   */
  throwIfFailed(snapshot: PageSnapshot, hasArrived: boolean): void {
    const lastOfSite = snapshot.responses?.findLast(({ url }) => isSameSite(url, snapshot));
    for (const failure of failuresIn(snapshot)) {
      const endpoint = endpointOf(failure);
      if (this.dataEndpoints.has(endpoint)) {
        if (isTransient(failure) || isDenied(failure)) throw errorFor(failure);
      } else if (hasArrived && snapshot.filled === 'all') this.irrelevantEndpoints.add(endpoint);
      else if (!hasArrived && !this.irrelevantEndpoints.has(endpoint)) {
        // A partly filled page has its data, and may only lack optional values.
        const needsData = snapshot.filled !== 'some';
        const mayBringData =
          isSameSite(failure.url, snapshot) || (needsData && failure.status > 0 && !this.dataEndpoints.size);
        if (isTransient(failure) ? mayBringData : isDenied(failure) && needsData && failure === lastOfSite)
          throw errorFor(failure);
      }
    }
  }

  /** Throws if a request to one of the wanted addresses has failed. */
  throwIfAnyFailed(snapshot: PageSnapshot, isWanted: (url: string) => boolean): void {
    const failure = failuresIn(snapshot).find(({ url }) => URL.canParse(url) && isWanted(url));
    if (failure) throw errorFor(failure);
  }

  /** Throws if a step's request has failed. The rows that the page still shows are then not that step's result. */
  throwIfStepFailed(snapshot: PageSnapshot): void {
    const failure = failuresIn(snapshot).find(
      (each) =>
        this.dataEndpoints.has(endpointOf(each)) ||
        (isSameSite(each.url, snapshot) && !this.irrelevantEndpoints.has(endpointOf(each))),
    );
    if (failure) throw errorFor(failure);
  }
}

/** Returns the failures that the page has not made good with a retry. */
const failuresIn = ({ responses = [] }: PageSnapshot) =>
  responses.filter(
    (response, i) =>
      !isSuccess(response) && !responses.slice(i + 1).some((later) => isSuccess(later) && later.url === response.url),
  );

export function errorFor(failure: ObservedResponse): VisitError {
  const { status, retryAfter } = failure;
  if (isDenied(failure))
    return new VisitError({ status, problem: { ...LOGIN_BLOCKER, message: 'The site no longer accepts your login' } });
  if (status === 0)
    return visitError(navigator.onLine ? 'network' : 'offline', 'The page’s own request for its rows failed');
  return new VisitError({
    status,
    retryAfter,
    problem: { reason: 'http', message: `HTTP ${status}, when the page asked for its rows` },
  });
}
