import type { ViewAnswer, ViewJobs } from './view-worker';

let worker: Worker | undefined;

export function askView<K extends keyof ViewJobs>(
  job: K,
  data: Parameters<ViewJobs[K]>[0],
  progress?: (share: number) => void,
) {
  worker ??= new Worker(new URL('./view-worker.ts', import.meta.url), { type: 'module' });
  const { port1: port, port2 } = new MessageChannel();
  worker.postMessage({ job, data }, [port2]);
  return new Promise<Awaited<ReturnType<ViewJobs[K]>>>((resolve, reject) => {
    port.onmessage = ({ data: answer }: MessageEvent<ViewAnswer>) => {
      if ('share' in answer) return progress?.(answer.share);
      port.close();
      if ('fault' in answer) reject(new Error(answer.fault));
      else resolve(answer.result as never);
    };
  });
}
