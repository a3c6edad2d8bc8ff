import type { Browser } from 'wxt/browser';
import { createRpcClient, type RpcCall, type RpcMessage, serveRpc } from '../../core/base/rpc';
import { extensionPortRpc } from './extension-port';
import type { FromPicker, PanelApi, PickerApi, ToPicker } from './picker-protocol';

type Methods<Api> = Record<keyof Api, (argument: never) => unknown>;

/** One end of the port between the panel and the picker. One-way messages and calls share the port. */
interface PickerChannel<Sent, Received, RemoteApi extends Methods<RemoteApi>, LocalApi> {
  send(message: Sent): void;
  call: RpcCall<RemoteApi>;
  serve(receive: (message: Received) => void, api: LocalApi): void;
}

export type PanelEnd = PickerChannel<ToPicker, FromPicker, PickerApi, PanelApi>;
export type PickerEnd = PickerChannel<FromPicker, ToPicker, PanelApi, PickerApi>;

const isRpcMessage = (message: object): message is RpcMessage => 'id' in message;

/** Once the signal is aborted, nothing is sent and pending calls never settle, so work for the old page ends there. */
export function openPickerChannel<
  Sent,
  Received extends object,
  RemoteApi extends Methods<RemoteApi>,
  LocalApi extends Methods<LocalApi>,
>(port: Browser.runtime.Port, signal: AbortSignal): PickerChannel<Sent, Received, RemoteApi, LocalApi> {
  const post = (message: Sent | RpcMessage) => void (signal.aborted || port.postMessage(message));
  const rpcPort = { ...extensionPortRpc(port), post };
  return {
    send: post,
    call: createRpcClient<RemoteApi>(rpcPort).call,
    serve(receive, api) {
      port.onMessage.addListener((message: Received | RpcMessage) => void (isRpcMessage(message) || receive(message)));
      serveRpc(rpcPort, api);
    },
  };
}
