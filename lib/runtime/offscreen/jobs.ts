import { messageOf } from '../../core/base/errors';
import type { ExportFormat } from '../../core/base/export-formats';
import { matchInWorker } from '../../core/clean/match-in-worker';
import type { Baseline } from '../../data/compare/baseline';
import { postToWebhook } from '../../data/compare/webhook';
import { exportChanges, exportRun, withLockedRun } from '../../data/download/export-run';
import { closeFetchFrame } from '../fetch/fetch-frames';
import { fetchPage } from '../fetch/fetch-page';
import { ALIVE_LOCK, type OffscreenRequest, type OffscreenResponse } from '../rpc/offscreen-channel';

async function buildFile({ id, format, changesSince }: { id: number; format: ExportFormat; changesSince?: Baseline }) {
  const { blob, ...file } = await withLockedRun(id, (run) =>
    changesSince ? exportChanges(run, format, changesSince) : exportRun(run, format),
  );
  return { ...file, url: URL.createObjectURL(blob) };
}

const postFile = async ({ to, url, headers }: { to: string; url: string; headers: Record<string, string> }) =>
  postToWebhook(to, await (await fetch(url)).blob(), headers);

const JOBS = {
  fetchPage,
  closeFrame: closeFetchFrame,
  buildFile,
  postFile,
  matchInWorker,
  releaseFile: (url: string) => URL.revokeObjectURL(url),
};

export type OffscreenJobs = typeof JOBS;

/** The offscreen document's end of the channel. Each worker that starts sends it a new port. */
export function serveOffscreenJobs(): void {
  const held = Promise.withResolvers<void>();
  void navigator.locks.request(ALIVE_LOCK, () => new Promise(() => held.resolve()));
  // Jobs fail while the document is being closed, through no fault of the site's. Unanswered, they are asked again.
  let closing = false;
  addEventListener('pagehide', () => {
    closing = true;
  });
  navigator.serviceWorker.onmessage = async ({ ports: [port] }) => {
    if (!port) return;
    const answer = (message: OffscreenResponse) => closing || port.postMessage(message);
    port.onmessage = async ({ data: { id, job, data } }: MessageEvent<OffscreenRequest>) => {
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
