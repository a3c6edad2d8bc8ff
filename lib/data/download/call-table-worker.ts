import type { TableJobs, TableWorkerMessage } from './table-worker';

let worker: Worker | undefined;

export function callTableWorker<K extends keyof TableJobs>(
  job: K,
  data: Parameters<TableJobs[K]>[0],
  progress?: (share: number) => void,
) {
  worker ??= new Worker(new URL('./table-worker.ts', import.meta.url), { type: 'module' });
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage({ job, data }, [port2]);
  return new Promise<Awaited<ReturnType<TableJobs[K]>>>((resolve, reject) => {
    port.onmessage = ({ data: answer }: MessageEvent<TableWorkerMessage>) => {
      if ('share' in answer) return progress?.(answer.share);
      port.close();
      if ('fault' in answer) reject(new Error(answer.fault));
      else resolve(answer.result as never);
    };
  });
}
