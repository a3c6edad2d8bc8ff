import { type Browser, browser } from 'wxt/browser';
import type { ReadEnd } from '../../../../core/model/reader';
import { CHALLENGE_BLOCKER, hasChallengeHeader } from '../../../../page/parse/blockers';
import { notAPage } from '../../../../page/parse/response-body';
import { networkFailure } from '../../../fetch/network-failure';

/** What the network said of the page that a tab has last gone to. A page cannot tell its own headers. */
export interface Navigation extends Partial<ReadEnd> {
  redirectedTo?: string;
  /** No page will come of it. */
  fruitless?: boolean;
}

export function watchNavigation(tabId: number, signal: AbortSignal): { last: Navigation } {
  const watch: { last: Navigation } = { last: {} };
  const filter: Browser.webRequest.RequestFilter = { tabId, urls: ['*://*/*'], types: ['main_frame'] };
  const { onBeforeRedirect, onHeadersReceived, onErrorOccurred } = browser.webRequest;
  const redirected = ({ redirectUrl }: Browser.webRequest.OnBeforeRedirectDetails) => {
    watch.last = { redirectedTo: redirectUrl };
  };
  const answered = ({ statusCode: status, responseHeaders = [] }: Browser.webRequest.OnHeadersReceivedDetails) => {
    if (status < 300 || status >= 400) watch.last = answerOf(status, responseHeaders);
    return undefined;
  };
  const failed = ({ error, url }: Browser.webRequest.OnErrorOccurredDetails) => {
    // A page that sends the tab on at once aborts its own loading.
    if (!/ABORTED/.test(error))
      watch.last = { ...networkFailure(url, error), ...(watch.last.problem && watch.last), fruitless: true };
  };
  onBeforeRedirect.addListener(redirected, filter);
  onHeadersReceived.addListener(answered, filter, ['responseHeaders']);
  onErrorOccurred.addListener(failed, filter);
  signal.addEventListener('abort', () => {
    onBeforeRedirect.removeListener(redirected);
    onHeadersReceived.removeListener(answered);
    onErrorOccurred.removeListener(failed);
  });
  return watch;
}

function answerOf(status: number, given: Browser.webRequest.HttpHeader[]): Navigation {
  const headers = new Map(given.map(({ name, value = '' }) => [name.toLowerCase(), value]));
  const mime = headers.get('content-type')?.split(';')[0]?.trim();
  if (status >= 400) {
    const problem = hasChallengeHeader(headers)
      ? CHALLENGE_BLOCKER
      : ({ reason: 'http', message: `HTTP ${status}` } as const);
    return { status, problem, retryAfter: headers.get('retry-after'), date: headers.get('date') };
  }
  const isFile =
    status === 204 ||
    /^attachment/i.test(headers.get('content-disposition') ?? '') ||
    (mime && !/html|\/xml/i.test(mime));
  return isFile ? { status, problem: notAPage(mime ?? 'an empty answer'), fruitless: true } : { status };
}
