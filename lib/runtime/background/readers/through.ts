import { sleep } from '../../../core/base/sleep';
import { shorten } from '../../../core/base/words';
import { addressVia, type Gateway, withoutKey } from '../../../core/model/gateway';
import type { Fetched } from '../../../core/model/reader';
import { Pace } from '../../../engine/crawl/pace';
import type { RunHooks } from '../../../engine/crawl/polite-reader';
import { backoffMs } from '../../../engine/crawl/retry';
import type { FetchJob } from '../../fetch/fetch-page';

/** What the smallest plan of ScraperAPI allows. */
const AT_ONCE = 5;
const MOST_WAITS = 6;

/** Sends a run's requests through a gateway, and heeds what it says of itself. */
export function through(
  gateway: Gateway,
  send: (job: FetchJob) => Promise<Fetched>,
  { signal, pause, log }: Pick<RunHooks, 'signal' | 'pause' | 'log'>,
) {
  const { origin } = new URL(gateway.template);
  const turns = new Pace(Date.now);
  const settings = { concurrency: AT_ONCE, delayMs: 0 };
  let underWay = 0;
  return async (job: FetchJob): Promise<Fetched> => {
    const via = addressVia(gateway, job.url, job.request.kind === 'page' && job.request.page.live === true);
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
        const says = problem.message.startsWith('<') ? '' : shorten(withoutKey(problem.message, gateway), 200);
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
