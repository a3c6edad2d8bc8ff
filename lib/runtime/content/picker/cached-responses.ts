import type { Exchange } from '../../../core/model/exchange';

const MAX_ADDRESSES = 100;
const MAX_TOTAL_LENGTH = 10_000_000;

/** Returns the addresses that the page's scripts have asked for. The entries do not say by which method. */
export const requestedAddresses = () =>
  (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
    .filter(({ initiatorType }) => initiatorType === 'fetch' || initiatorType === 'xmlhttprequest')
    .map(({ name }) => name);

/**
 * Returns those of the page's responses that Chrome's cache still has. No request is sent, so nothing can act twice,
 * and the cache holds only answers to a GET.
 */
export async function cachedResponses(): Promise<Exchange[]> {
  const own = requestedAddresses().filter((url) => url.startsWith(`${location.origin}/`));
  const exchanges: Exchange[] = [];
  let room = MAX_TOTAL_LENGTH;
  for (const url of [...new Set(own)].slice(0, MAX_ADDRESSES)) {
    const text = await cachedText(url).catch(() => undefined);
    if (!text || text.length > room) continue;
    room -= text.length;
    exchanges.push({
      id: exchanges.length + 1,
      request: { method: 'GET', url, headers: [], credentials: 'same-origin' },
      text,
    });
  }
  return exchanges;
}

async function cachedText(url: string): Promise<string | undefined> {
  const response = await fetch(url, { cache: 'only-if-cached', mode: 'same-origin' });
  return response.ok && /json|text\//.test(response.headers.get('content-type') ?? '') ? response.text() : undefined;
}
