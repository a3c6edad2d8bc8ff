import { sleep } from '../../../core/base/sleep';
import { shorten } from '../../../core/base/text';
import { type Gateway, gatewayAddressFor, redactGatewayKey } from '../../../core/model/gateway';
import type { FetchResult } from '../../../core/model/reader';
import type { RunHooks } from '../../../engine/crawl/polite-reader';
import { backoffMs } from '../../../engine/crawl/retry';
import { Throttle } from '../../../engine/crawl/throttle';
import type { FetchJob } from '../../rpc/offscreen-protocol';

/** What the smallest plan of ScraperAPI allows. */
const AT_ONCE = 5;
const MOST_WAITS = 6;

/** Sends a run's requests through a gateway, and heeds what it says of itself. */
export function viaGateway(
  gateway: Gateway,
  send: (job: FetchJob) => Promise<FetchResult>,
  { signal, pause, log }: Pick<RunHooks, 'signal' | 'pause' | 'log'>,
) {
  const { origin } = new URL(gateway.template);
  const turns = new Throttle(Date.now);
  const settings = { concurrency: AT_ONCE, delayMs: 0 };
  let underWay = 0;
  return async (job: FetchJob): Promise<FetchResult> => {
    const via = gatewayAddressFor(gateway, job.url, job.request.kind === 'page' && job.request.page.live === true);
    for (let tries = 1; ; tries++) {
      const fetched = await turns.inTurn(origin, settings, signal, async () => {
        const beside = underWay++;
        const answer = await send({
          ...job,
          via,
          sources: origin,
          login: false,
          redirect: 'follow',
          validators: undefined,
        }).finally(() => underWay--);
        if (answer.status === 429 && Math.max(1, beside) < settings.concurrency) {
          settings.concurrency = Math.max(1, beside);
          log(`The gateway is busy, so it gets no more than ${settings.concurrency} at once.`);
        }
        return answer;
      });
      const { status, problem } = fetched;
      if (problem?.reason === 'gateway') {
        const says = problem.message.startsWith('<') ? '' : shorten(redactGatewayKey(problem.message, gateway), 200);
        const cause =
          status === 403
            ? 'will not go on'
            : status === 401
              ? 'does not accept the key'
              : 'does not understand the request';
        pause({
          kind: 'gateway',
          isFinal: status !== 403,
          message: `The gateway ${cause} (HTTP ${status})${says && `: ${says}`}`,
        });
        signal.throwIfAborted();
      }
      if (problem?.reason === 'network')
        return { ...fetched, problem: { ...problem, message: 'The gateway did not answer' } };
      if (status !== 429 || tries > MOST_WAITS) return fetched;
      await sleep(backoffMs(tries), signal);
    }
  };
}
