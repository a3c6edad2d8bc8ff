import { endpointOf } from '../../../../page/site-data/exchange';
import type { BodySummary, ObservedResponse } from '../../../rpc/main-world-bridge';
import { type DataRequests, isSound } from './data-requests';
import type { WaitResult } from './waiter';

/** Follows what the server answers to one list's requests for more, which tells an end from a failure. */
export class LoadWatch {
  /** True if the server has answered soundly since the last call of `startAttempt`. */
  wasAnswered = false;
  /** True if the page went on to a later load after one had failed, so that the failed one's items are missing. */
  hasSkippedLoad = false;
  private failure?: ObservedResponse;
  private latest: BodySummary = {};
  /** The endpoints that have said that they have more. */
  private readonly pagedEndpoints = new Set<string>();
  private isLatestPaged = false;

  constructor(private readonly dataRequests: DataRequests) {}

  /** True if a request was answered with an error in its body, and has not been made good. */
  get hasFailed(): boolean {
    return !!this.failure;
  }

  /** True if the list's API has said that it has more, and then that it has not. */
  get hasProvenEnd(): boolean {
    return this.isLatestPaged && this.latest.hasMore === false && !this.failure;
  }

  get suggestsEnd(): boolean {
    return this.latest.hasMore === false || !!this.latest.isEmpty;
  }

  /** An API that filters after paging sends empty answers in the middle of a list. */
  get isEmptyWithMore(): boolean {
    return this.wasAnswered && !!this.latest.isEmpty && !!this.latest.hasMore;
  }

  startAttempt(): void {
    this.wasAnswered = false;
  }

  note({ isMet, snapshot }: Pick<WaitResult, 'isMet' | 'snapshot'>): void {
    const responses = this.dataRequests.responsesIn(snapshot);
    const sound = responses.filter(isSound);
    for (const response of sound) this.noteSound(response);
    const error = responses.findLast(({ body }) => body?.isError);
    // One endpoint may serve the whole site, so an error beside new items and a sound answer is about something else.
    const isBeside = isMet && sound.length > 0;
    if (error && !isBeside && !sound.some(({ url }) => url === error.url)) this.failure ??= error;
    const { failure } = this;
    if (!failure) return;
    if (sound.some(({ url }) => url === failure.url) || (isMet && !this.dataRequests.bringsData(failure)))
      this.failure = undefined;
    else if (sound.some((response) => endpointOf(response) === endpointOf(failure))) this.hasSkippedLoad = true;
  }

  private noteSound(response: ObservedResponse): void {
    const { body = {} } = response;
    this.wasAnswered = true;
    if (body.hasMore === undefined && body.isEmpty === undefined) return;
    if (body.hasMore) this.pagedEndpoints.add(endpointOf(response));
    this.latest = body;
    this.isLatestPaged = this.pagedEndpoints.has(endpointOf(response));
  }
}
