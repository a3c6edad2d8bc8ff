import { type Browser, browser } from 'wxt/browser';
import type { Reader } from '../../../core/model/reader';

type HeaderDetails = {
  requestHeaders?: Browser.webRequest.HttpHeader[];
  responseHeaders?: Browser.webRequest.HttpHeader[];
};

/**
 * Answers a request's `soughtInCookies` from the headers that go to and from its host meanwhile. It listens for such a
 * request only, because `extraHeaders` slows every request down. No cookie leaves this function.
 */
export function withCookieSearch(read: Reader): Reader {
  return async (request, ...rest) => {
    const sought = request.kind === 'page' && request.soughtInCookies;
    if (!sought) return read(request, ...rest);
    const found = new Set<string>();
    const onHeaders = ({ requestHeaders = [], responseHeaders = [] }: HeaderDetails) => {
      for (const { name, value = '' } of [...requestHeaders, ...responseHeaders]) {
        const values = /^(set-)?cookie$/i.test(name)
          ? value.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1))
          : [];
        for (const each of sought) if (values.includes(each)) found.add(each);
      }
      return undefined;
    };
    const { onSendHeaders, onHeadersReceived } = browser.webRequest;
    const filter = { urls: [`*://${new URL(request.url).hostname}/*`] };
    onSendHeaders.addListener(onHeaders, filter, ['requestHeaders', 'extraHeaders']);
    onHeadersReceived.addListener(onHeaders, filter, ['responseHeaders', 'extraHeaders']);
    try {
      return { ...(await read(request, ...rest)), cookieValues: [...found] };
    } finally {
      onSendHeaders.removeListener(onHeaders);
      onHeadersReceived.removeListener(onHeaders);
    }
  };
}
