import { sleep } from '../../core/base/sleep';
import { count } from '../../core/base/text';
import type { ReadEnd } from '../../core/model/reader';
import { isLocalAddress } from '../../core/url/sites';
import { isRetryable, MAX_RETRIES, retryAfterMs, retryDelayMs } from '../../engine/crawl/retry';

const TIMEOUT_MS = 60_000;
const MAX_WAIT_MS = 2 * 60_000;

export function webhookError(address: string): string | undefined {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address))
    return 'The webhook’s address must start with https://.';
  if (/^http:/i.test(address) && !isLocalAddress(address))
    return 'The webhook’s address must use https, or your rows could be read on the way.';
  const { username, password } = new URL(address);
  if (username || password) return 'The webhook’s address cannot hold a user name or password.';
}

/** Sends a file, without cookies and to that address alone. Its path is often a secret, so messages name only the host. */
export async function postToWebhook(
  url: string,
  body: Blob,
  headers: Record<string, string>,
): Promise<{ ok: boolean; says: string }> {
  // An earlier version may have stored an address that is no longer allowed.
  const error = webhookError(url);
  if (error) return { ok: false, says: `Not sent. ${error} Change it under “Schedule”.` };
  const { host } = new URL(url);
  for (let tries = 1; ; tries++) {
    const end = await postOnce(url, body, headers);
    const after = tries > 1 ? ` after ${count(tries, 'try', 'tries')}` : '';
    if (!end.problem) return { ok: true, says: `Sent to ${host}${after}: HTTP ${end.status}.` };
    if (!isRetryable(end) || tries > MAX_RETRIES)
      return { ok: false, says: `Not sent to ${host}${after}: ${end.problem.message}.` };
    await sleep(
      Math.min(MAX_WAIT_MS, Math.max(retryDelayMs(tries + 1), retryAfterMs(end, Date.now()))),
      new AbortController().signal,
    );
  }
}

async function postOnce(url: string, body: Blob, headers: Record<string, string>): Promise<ReadEnd> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await fetch(url, {
      method: 'POST',
      body,
      headers,
      signal,
      credentials: 'omit',
      redirect: 'manual',
    });
    await response.body?.cancel();
    const { ok, status, type } = response;
    const message = type === 'opaqueredirect' ? 'it answered with a redirect, which is not followed' : `HTTP ${status}`;
    const [retryAfter, date] = ['retry-after', 'date'].map((name) => response.headers.get(name) ?? undefined);
    return { finalUrl: url, status, retryAfter, date, problem: ok ? undefined : { reason: 'http', message } };
  } catch {
    return { finalUrl: url, problem: { reason: 'network', message: 'no answer' } };
  }
}

/** Removes the host from a stored message of `postToWebhook`, since some services put the secret in the host. */
export const redactWebhookHost = (says: string) => says.replace(/^(Sent|Not sent) to \S+?(?=:? )/, '$1 to the webhook');
