import { messageOf } from './errors';

// Typed calls over any kind of port. An API is an interface whose methods take at most one argument. A method that
// reports progress declares a callback for it as its second parameter.

/** One end of a two-way channel. A client and a server can share it, so calls can go both ways. */
export interface RpcPort {
  post(message: RpcMessage): void;
  /** Returns the function that stops listening. */
  listen(receive: (message: RpcMessage) => void): () => void;
}

export type RpcMessage =
  | { kind: 'call'; id: number; method: string; argument?: unknown }
  | { kind: 'progress' | 'result' | 'error'; id: number; value?: unknown };

/** Turns an error into plain data and back, since a port keeps neither its class nor its own members. */
export interface ErrorCodec<Data = unknown> {
  encode(error: unknown): Data;
  decode(data: Data): Error;
}

const NAME_AND_MESSAGE: ErrorCodec<{ name: string; message: string }> = {
  encode: (error) => ({ name: error instanceof Error ? error.name : 'Error', message: messageOf(error) }),
  decode: ({ name, message }) => Object.assign(new Error(message), { name }),
};

type Methods<Api> = Record<keyof Api, (argument: never, onProgress: never) => unknown>;

/** A method's parameters as its caller gives them: progress need not be listened to. */
export type RpcArguments<Method extends (...args: never[]) => unknown> =
  Parameters<Method> extends [infer Argument, infer OnProgress] ? [Argument, OnProgress?] : Parameters<Method>;

export type RpcResult<Method extends (...args: never[]) => unknown> = Awaited<ReturnType<Method>>;

export type RpcCall<Api extends Methods<Api>> = <Name extends keyof Api & string>(
  method: Name,
  ...args: RpcArguments<Api[Name]>
) => Promise<RpcResult<Api[Name]>>;

export interface RpcClient<Api extends Methods<Api>> {
  call: RpcCall<Api>;
  /** Rejects every pending and later call. The owner of the port calls this when the other end has gone. */
  close(reason: Error): void;
}

interface PendingCall {
  resolve(result: unknown): void;
  reject(error: Error): void;
  onProgress?(value: unknown): void;
}

export function createRpcClient<Api extends Methods<Api>>(
  port: RpcPort,
  errors: ErrorCodec = NAME_AND_MESSAGE,
): RpcClient<Api> {
  const pending = new Map<number, PendingCall>();
  let lastId = 0;
  let closedBy: Error | undefined;

  const stopListening = port.listen((message) => {
    if (message.kind === 'call') return;
    const { kind, id, value } = message;
    const call = pending.get(id);
    if (kind === 'progress') return call?.onProgress?.(value);
    pending.delete(id);
    if (kind === 'result') call?.resolve(value);
    else call?.reject(errors.decode(value));
  });

  const call = (method: string, argument?: unknown, onProgress?: PendingCall['onProgress']) =>
    new Promise((resolve, reject) => {
      if (closedBy) throw closedBy;
      const id = ++lastId;
      pending.set(id, { resolve, reject, onProgress });
      try {
        port.post({ kind: 'call', id, method, argument });
      } catch (error) {
        pending.delete(id);
        throw error;
      }
    });

  return {
    call: call as RpcCall<Api>,
    close(reason) {
      closedBy ??= reason;
      stopListening();
      for (const { reject } of pending.values()) reject(closedBy);
      pending.clear();
    },
  };
}

/** For a port that delivers within `post`. Returns undefined if nobody serves the port, or if the method throws. */
export function callRpcSync(port: RpcPort, method: string, argument?: unknown): unknown {
  let result: unknown;
  const stopListening = port.listen((message) => {
    if (message.kind === 'result') result = message.value;
  });
  port.post({ kind: 'call', id: 0, method, argument });
  stopListening();
  return result;
}

/** Answers calls until the returned function is called. A synchronous method is answered synchronously. */
export function serveRpc<Api extends Methods<Api>>(
  port: RpcPort,
  api: Api,
  errors: ErrorCodec = NAME_AND_MESSAGE,
): () => void {
  return port.listen((message) => {
    if (message.kind !== 'call') return;
    const { id, method, argument } = message;
    const report = (value: unknown) => port.post({ kind: 'progress', id, value });
    const succeed = (value: unknown) => port.post({ kind: 'result', id, value });
    const fail = (error: unknown) => port.post({ kind: 'error', id, value: errors.encode(error) });
    try {
      const result = api[method as keyof Api](argument as never, report as never);
      if (isThenable(result)) Promise.resolve(result).then(succeed).catch(fail);
      else succeed(result);
    } catch (error) {
      fail(error);
    }
  });
}

/** Dexie's promises are not instances of Promise. */
const isThenable = (value: unknown) => typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';

interface MessageTarget extends EventTarget {
  postMessage(message: unknown): void;
  start?(): void;
}

/** Adapts a MessagePort, a Web Worker, or a Web Worker's own global scope. */
export function messagePortRpc(target: MessageTarget): RpcPort {
  return {
    post: (message) => target.postMessage(message),
    listen(receive) {
      const listener = (event: Event) => receive((event as MessageEvent<RpcMessage>).data);
      target.addEventListener('message', listener);
      target.start?.();
      return () => target.removeEventListener('message', listener);
    },
  };
}
