import type { OffscreenJobs } from '../offscreen/jobs';

// A MessagePort stays inside the extension's process. Extension messages go through the browser's, which cost an
// eighth of a fast run's processor time.

/** The document holds this for as long as it lives. A port does not say when its other end is gone. */
export const ALIVE_LOCK = 'offscreen document';
const GREETING_MS = 10_000;

export interface OffscreenRequest {
  id: number;
  job: keyof OffscreenJobs;
  data: unknown;
}

/** The answer with id 0 is the document's greeting. */
export interface OffscreenResponse {
  id: number;
  result?: unknown;
  fault?: string;
  /** The job is half done, and another answer follows. */
  interim?: true;
}

export class OffscreenClosedError extends Error {
  override message = 'its background page keeps closing';
}

export type OffscreenChannel = (job: keyof OffscreenJobs, data: unknown, onInterim?: () => void) => Promise<unknown>;

interface Clients {
  matchAll(options: object): Promise<{ url: string; postMessage(message: unknown, ports: MessagePort[]): void }[]>;
}

/** The worker's end. Once the document is gone, every question rejects with DocumentGone. */
export async function openChannel(url: string): Promise<OffscreenChannel> {
  const clients = await (Reflect.get(globalThis, 'clients') as Clients).matchAll({ includeUncontrolled: true });
  const client = clients.find((each) => each.url === url);
  if (!client) throw new OffscreenClosedError();
  const { port1: port, port2 } = new MessageChannel();
  const waiting = new Map<number, PromiseWithResolvers<unknown> & { onInterim?: () => void }>();
  let asked = 0;
  let gone = false;

  function answerTo(id: number, onInterim?: () => void) {
    const answer = Promise.withResolvers<unknown>();
    waiting.set(id, { ...answer, onInterim });
    return answer.promise;
  }
  function close() {
    gone = true;
    port.close();
    for (const { reject } of waiting.values()) reject(new OffscreenClosedError());
  }

  port.onmessage = ({ data: { id, result, fault, interim } }: MessageEvent<OffscreenResponse>) => {
    if (interim) return waiting.get(id)?.onInterim?.();
    if (fault === undefined) waiting.get(id)?.resolve(result);
    else waiting.get(id)?.reject(new Error(fault));
    waiting.delete(id);
  };
  const impatient = setTimeout(close, GREETING_MS);
  client.postMessage('port', [port2]);
  await answerTo(0).finally(() => clearTimeout(impatient));
  void navigator.locks.request(ALIVE_LOCK, close);

  return async (job, data, onInterim) => {
    if (gone) throw new OffscreenClosedError();
    port.postMessage({ id: ++asked, job, data } satisfies OffscreenRequest);
    return answerTo(asked, onInterim);
  };
}
