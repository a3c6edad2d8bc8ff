import { browser } from 'wxt/browser';
import type { OffscreenJobs } from '../../offscreen/jobs';
import { type OffscreenChannel, OffscreenClosedError, openChannel } from '../../rpc/offscreen-channel';

const PAGE = '/offscreen.html';
const REOPENINGS = 8;

let channel: Promise<OffscreenChannel> | undefined;
let users = 0;
let turn: Promise<unknown> = Promise.resolve();

/** Opening and closing take turns: a second document cannot be created. */
export function settleOffscreen(): Promise<void> {
  const settled = turn.then(async () => {
    const open = await browser.offscreen.hasDocument();
    if (!users) channel = undefined;
    if (open && !users) await browser.offscreen.closeDocument();
    if (open || !users) return;
    await browser.offscreen.createDocument({
      url: PAGE,
      reasons: ['DOM_PARSER', 'BLOBS', 'WORKERS'],
      justification: 'Reads the pages of a run and builds its download.',
    });
  });
  turn = settled.catch(() => {});
  return settled;
}

/** Keeps the offscreen document open, and the worker awake, for as long as some work needs them. */
export async function withOffscreen<T>(work: () => Promise<T>): Promise<T> {
  users++;
  // Chrome stops a worker after 30 s without an event or an API call, and a slow pace waits longer than that.
  const heartbeat = setInterval(() => browser.runtime.getPlatformInfo(), 20_000);
  try {
    await settleOffscreen();
    return await work();
  } finally {
    clearInterval(heartbeat);
    users--;
    await settleOffscreen();
  }
}

/** Chrome or a crash can close the document at any time. Its jobs can all be done twice, so they are asked again. */
export async function askOffscreen<K extends keyof OffscreenJobs>(
  job: K,
  data: Parameters<OffscreenJobs[K]>[0],
  onInterim?: () => void,
): Promise<Awaited<ReturnType<OffscreenJobs[K]>>> {
  for (let tries = 1; ; tries++) {
    channel ??= settleOffscreen().then(
      () => openChannel(browser.runtime.getURL(PAGE)),
      () => Promise.reject(new OffscreenClosedError()),
    );
    const used = channel;
    try {
      return (await (
        await used
      )(job, data, onInterim)) as Awaited<ReturnType<OffscreenJobs[K]>>;
    } catch (error) {
      if (!(error instanceof OffscreenClosedError) || !users || tries > REOPENINGS) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * tries));
      if (channel === used) channel = undefined;
    }
  }
}
