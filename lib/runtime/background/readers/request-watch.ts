import { type Browser, browser } from 'wxt/browser';

/** Chrome's events travel apart from the offscreen document's answer, and may come after it. */
const EVENT_WAIT_MS = { possible: 1000, certain: 10_000 };

/** What `fetch` does not tell about a request that failed. */
export interface RequestFailure {
  redirectedTo?: string;
  /** That of the redirect. */
  status?: number;
  error?: string;
}

interface Watch {
  url: string;
  requestId?: string;
  failure: RequestFailure;
  ended: () => void;
}

const watches = new Set<Watch>();
let users = 0;

function watchOf(details: { requestId: string; url: string; initiator?: string }): Watch | undefined {
  if (details.initiator !== location.origin) return;
  const all = [...watches];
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

/** Listens only while runs go on, so that the person's own browsing never wakes the worker. */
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

export async function watchRequest<T>(
  url: string,
  send: (failure: (isRedirect: boolean) => Promise<RequestFailure>) => Promise<T>,
): Promise<T> {
  const { promise: ended, resolve } = Promise.withResolvers<void>();
  const watch: Watch = { url: url.split('#')[0] ?? url, failure: {}, ended: resolve };
  watches.add(watch);
  try {
    return await send(async (isRedirect) => {
      const timer = setTimeout(resolve, EVENT_WAIT_MS[isRedirect ? 'certain' : 'possible']);
      await ended;
      clearTimeout(timer);
      return watch.failure;
    });
  } finally {
    watches.delete(watch);
  }
}
