import { Redis } from 'ioredis';
import { isIp } from '../lib/core/url/sites';
import { parseServiceAddress } from './secrets';

export const JOB_QUEUE = 'gleaner-errands';
export const callQueueOf = (run: string) => `gleaner-calls-${run}`;

/** Finished jobs are removed at once. A job or call whose result is lost with them is sent again. */
export const QUEUE_OPTIONS = {
  defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  streams: { events: { maxLen: 1000 } },
};

const CONNECT_TIMEOUT_MS = 10_000;

/** The address may hold a password, so messages name only its host. */
export async function connectToRedis(address: string): Promise<Redis> {
  const { host, hostname, protocol } = parseServiceAddress(
    address,
    /^rediss?:$/,
    '--redis must be an address such as redis://host:6379 or rediss://:password@host.',
  );
  const redis = new Redis(address, {
    // Node sends no TLS server name by itself, and hosted services choose the database by it. An IP address cannot be
    // one.
    ...(protocol === 'rediss:' && { tls: isIp(hostname) ? {} : { servername: hostname } }),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(100 * tries, 1000),
  });
  let cause = 'it does not answer';
  const note = ({ message, code }: NodeJS.ErrnoException) => {
    cause = /WRONGPASS|NOAUTH/.test(message)
      ? 'the password is wrong or missing'
      : (code ?? 'it does not answer as Redis does');
  };
  redis.on('error', note);
  const timeout = setTimeout(() => redis.disconnect(), CONNECT_TIMEOUT_MS);
  try {
    await redis.connect();
  } catch {
    redis.disconnect();
    throw new Error(`Cannot use Redis at ${host}: ${cause}.`);
  } finally {
    clearTimeout(timeout);
  }
  redis.once('reconnecting', function lost() {
    console.error(`Redis at ${host} has gone. Waiting for it.`);
    redis.once('ready', () => {
      console.error('Redis is back.');
      redis.once('reconnecting', lost);
    });
  });
  return redis;
}

/** BullMQ reconnects by itself, and would print each failed attempt. */
export const ignoreErrors = <T extends { on(event: 'error', listener: () => void): unknown }>(emitter: T): T => {
  emitter.on('error', () => {});
  return emitter;
};

/** Closing needs a timeout because it talks to Redis, which may be gone. */
export async function closeWithin(ms: number, closing: Promise<unknown>): Promise<void> {
  await Promise.race([closing.catch(() => {}), new Promise((late) => setTimeout(late, ms).unref())]);
}
