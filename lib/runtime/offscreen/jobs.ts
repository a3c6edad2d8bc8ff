import type { Format } from '../../core/base/formats';
import { messageOf } from '../../core/base/words';
import { matchInWorker } from '../../core/clean/match-in-worker';
import type { Since } from '../../data/compare/baseline';
import { post } from '../../data/compare/webhook';
import { fileOfChanges, fileOfRun, withTable } from '../../data/download/run-file';
import { fetchPage } from '../fetch/fetch-page';
import { closeFrame } from '../fetch/run-frames';
import { ALIVE_LOCK, type Answer, type Question } from '../rpc/offscreen-channel';

async function buildFile({ id, format, changesSince }: { id: number; format: Format; changesSince?: Since }) {
  const { blob, ...file } = await withTable(id, (run) =>
    changesSince ? fileOfChanges(run, format, changesSince) : fileOfRun(run, format),
  );
  return { ...file, url: URL.createObjectURL(blob) };
}

const postFile = async ({ to, url, headers }: { to: string; url: string; headers: Record<string, string> }) =>
  post(to, await (await fetch(url)).blob(), headers);

const JOBS = {
  fetchPage,
  closeFrame,
  buildFile,
  postFile,
  matchInWorker,
  releaseFile: (url: string) => URL.revokeObjectURL(url),
};

export type Jobs = typeof JOBS;

/** The offscreen document's end of the channel. Each worker that starts sends it a new port. */
export function serveJobs(): void {
  const held = Promise.withResolvers<void>();
  void navigator.locks.request(ALIVE_LOCK, () => new Promise(() => held.resolve()));
  // Jobs fail while the document is being closed, through no fault of the site's. Unanswered, they are asked again.
  let closing = false;
  addEventListener('pagehide', () => {
    closing = true;
  });
  navigator.serviceWorker.onmessage = async ({ ports: [port] }) => {
    if (!port) return;
    const answer = (message: Answer) => closing || port.postMessage(message);
    port.onmessage = async ({ data: { id, job, data } }: MessageEvent<Question>) => {
      try {
        answer({ id, result: await JOBS[job](data as never, () => answer({ id, interim: true })) });
      } catch (error) {
        answer({ id, fault: messageOf(error) });
      }
    };
    await held.promise;
    answer({ id: 0 });
  };
}
