import { sleep } from '../../../core/base/sleep';
import { shorten } from '../../../core/base/text';
import { type Gateway, gatewayAddressFor, redactGatewayKey } from '../../../core/model/gateway';
import type { FetchResult } from '../../../core/model/reader';
import type { RunHooks } from '../../../engine/crawl/polite-reader';
import { retryDelayMs } from '../../../engine/crawl/retry';
import { Throttle } from '../../../engine/crawl/throttle';
import type { FetchJob } from '../../rpc/offscreen-protocol';

/** This is what ScraperAPI's smallest plan allows. */
const MAX_CONCURRENCY = 5;
const MAX_BUSY_RETRIES = 6;

/**
 * Sends a run's requests through a gateway. It slows down when the gateway is busy, and pauses the run when it refuses.
 */
export function viaGateway(
  gateway: Gateway,
  send: (job: FetchJob) => Promise<FetchResult>,
  { signal, pause, log }: Pick<RunHooks, 'signal' | 'pause' | 'log'>,
) {
  const { origin } = new URL(gateway.template);
  const throttle = new Throttle(Date.now);
  const settings = { concurrency: MAX_CONCURRENCY, delayMs: 0 };
  let inFlight = 0;
  return async (job: FetchJob): Promise<FetchResult> => {
    if (job.post)
      return { finalUrl: job.url, problem: { reason: 'forbidden', message: 'A POST cannot go through a gateway' } };
    const via = gatewayAddressFor(gateway, job.url, job.request.kind === 'page' && job.request.page.live === true);
    for (let tries = 1; ; tries++) {
      const fetched = await throttle.inTurn(origin, settings, signal, async () => {
        const othersInFlight = inFlight++;
        const result = await send({
          ...job,
          via,
          sources: origin,
          login: false,
          redirect: 'follow',
          validators: undefined,
        }).finally(() => inFlight--);
        if (result.status === 429 && Math.max(1, othersInFlight) < settings.concurrency) {
          settings.concurrency = Math.max(1, othersInFlight);
          log(`The gateway is busy, so it gets no more than ${settings.concurrency} at once.`);
        }
        return result;
      });
      const { status, problem } = fetched;
      if (problem?.reason === 'gateway') {
        const detail = problem.message.startsWith('<') ? '' : shorten(redactGatewayKey(problem.message, gateway), 200);
        const cause =
          status === 403
            ? 'will not go on'
            : status === 401
              ? 'does not accept the key'
              : 'does not understand the request';
        pause({
          kind: 'gateway',
          isFinal: status !== 403,
          message: `The gateway ${cause} (HTTP ${status})${detail && `: ${detail}`}`,
        });
        signal.throwIfAborted();
      }
      if (problem?.reason === 'network')
        return { ...fetched, problem: { ...problem, message: 'The gateway did not answer' } };
      if (status !== 429 || tries > MAX_BUSY_RETRIES) return fetched;
      await sleep(retryDelayMs(tries), signal);
    }
  };
}
