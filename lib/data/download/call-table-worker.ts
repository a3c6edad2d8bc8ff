import { createRpcClient, messagePortRpc, type RpcCall, type RpcClient } from '../../core/base/rpc';
import type { TableWorkerApi } from './table-worker';

let client: RpcClient<TableWorkerApi> | undefined;

/** Starts the worker at the first call. It then lives as long as the page. */
export const callTableWorker: RpcCall<TableWorkerApi> = (method, ...args) => {
  client ??= createRpcClient<TableWorkerApi>(
    messagePortRpc(new Worker(new URL('./table-worker.ts', import.meta.url), { type: 'module' })),
  );
  return client.call(method, ...args);
};
