/** The page that a file was found on, and its referrer policy if it states one. */
export interface Referrer {
  url: string;
  policy?: string;
}

/** Returns the Referer header for a request. A page's policy can make it say less than browsers do by default, never more. */
export function referrerFor(target: string, { url, policy: stated = '' }: Referrer): string | undefined {
  // A header may list several policies, of which the last counts.
  const policy = stated.replace(/.*,/, '').trim().toLowerCase();
  const [from, to] = [new URL(url), new URL(target)];
  const isSameOrigin = from.origin === to.origin;
  const isDowngrade = from.protocol === 'https:' && to.protocol !== 'https:';
  if (isDowngrade || /^(no-referrer|never|none)$/.test(policy) || (policy === 'same-origin' && !isSameOrigin)) return;
  return from.origin + (isSameOrigin && !/^(strict-)?origin$/.test(policy) ? from.pathname + from.search : '/');
}
