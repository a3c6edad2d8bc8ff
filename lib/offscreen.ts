import { browser } from 'wxt/browser';
import { offscreen } from './messages';
import { messageOf } from './words';

const REOPENINGS = 8;
const GONE = /Receiving end does not exist|(channel|port) closed|No response/;

let users = 0;
let turn: Promise<unknown> = Promise.resolve();

/** Opening and closing take turns: a second document cannot be created. */
export function settleOffscreen(): Promise<void> {
  const settled = turn.then(async () => {
    const open = await browser.offscreen.hasDocument();
    if (open && !users) await browser.offscreen.closeDocument();
    if (open || !users) return;
    await browser.offscreen.createDocument({
      url: '/offscreen.html',
      reasons: ['DOM_PARSER', 'BLOBS'],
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
export const askOffscreen = (async (...message: Parameters<typeof offscreen.sendMessage>) => {
  for (let tries = 1; ; tries++) {
    try {
      return await offscreen.sendMessage(...message);
    } catch (error) {
      if (!users || tries > REOPENINGS || !GONE.test(messageOf(error))) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * tries));
      await settleOffscreen().catch(() => {});
    }
  }
}) as typeof offscreen.sendMessage;
