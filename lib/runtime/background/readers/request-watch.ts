import { type Browser, browser } from 'wxt/browser';

/** Chrome's events may arrive after the offscreen document's result. One is certain to come only for a redirect. */
const EVENT_TIMEOUT_MS = { possible: 1000, certain: 10_000 };

/** The details of a failed request that `fetch` does not reveal. */
interface RequestFailure {
  redirectedTo?: string;
  /** The status of the redirect. */
  status?: number;
  error?: string;
}

interface WatchedRequest {
  url: string;
  initiator: string;
  requestId?: string;
  failure: RequestFailure;
  ended: () => void;
}

const watches = new Set<WatchedRequest>();
let users = 0;

function watchOf(details: { requestId: string; url: string; initiator?: string }): WatchedRequest | undefined {
  const all = [...watches].filter(({ initiator }) => initiator === details.initiator);
  const watch =
    all.find((each) => each.requestId === details.requestId) ??
    all.find((each) => !each.requestId && each.url === details.url.split('#')[0]);
  if (watch) watch.requestId = details.requestId;
  return watch;
}

function onRedirect(details: Browser.webRequest.OnBeforeRedirectDetails) {
  const watch = watchOf(details);
  if (watch) Object.assign(watch.failure, { redirectedTo: details.redirectUrl, status: details.statusCode });
}

function onError(details: Browser.webRequest.OnErrorOccurredDetails) {
  const watch = watchOf(details);
  if (!watch) return;
  watch.failure.error = details.error;
  watch.ended();
}

/**
 * Returns the function that stops listening. Outside runs, the person's own browsing must not wake the service worker.
 */
export function listenToRequests(): () => void {
  const { onBeforeRedirect, onErrorOccurred } = browser.webRequest;
  const filter: Browser.webRequest.RequestFilter = { urls: ['*://*/*'], types: ['xmlhttprequest'] };
  if (users++ === 0) {
    onBeforeRedirect.addListener(onRedirect, filter);
    onErrorOccurred.addListener(onError, filter);
  }
  return () => {
    if (--users > 0) return;
    onBeforeRedirect.removeListener(onRedirect);
    onErrorOccurred.removeListener(onError);
  };
}

/** Watches a request while `send` runs. If it fails, `waitForFailure` gives Chrome's account of why. */
export async function watchRequest<T>(
  url: string,
  send: (waitForFailure: (isRedirect: boolean) => Promise<RequestFailure>) => Promise<T>,
  /** The origin of the document that sends it. */
  initiator = location.origin,
): Promise<T> {
  const { promise: ended, resolve } = Promise.withResolvers<void>();
  const watch: WatchedRequest = { url: url.split('#')[0] ?? url, initiator, failure: {}, ended: resolve };
  watches.add(watch);
  try {
    return await send(async (isRedirect) => {
      const timer = setTimeout(resolve, EVENT_TIMEOUT_MS[isRedirect ? 'certain' : 'possible']);
      await ended;
      clearTimeout(timer);
      return watch.failure;
    });
  } finally {
    watches.delete(watch);
  }
}
