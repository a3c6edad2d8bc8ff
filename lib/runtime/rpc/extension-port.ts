import { type Browser, browser } from 'wxt/browser';
import type { RpcPort } from '../../core/base/rpc';

/** Adapts a port of `runtime.connect`. Its messages are JSON. Posting throws once the port is disconnected. */
export function extensionPortRpc(port: Browser.runtime.Port): RpcPort {
  return {
    post: (message) => port.postMessage(message),
    listen(receive) {
      port.onMessage.addListener(receive);
      return () => port.onMessage.removeListener(receive);
    },
  };
}

/**
 * Serves the ports of one name from an injected script. Each new port aborts the signal of the previous one.
 * The script is injected at every connection, so only its first copy listens.
 */
export function servePort(name: string, serve: (port: Browser.runtime.Port, signal: AbortSignal) => void): void {
  // The key is a symbol because an element's id also defines a global of that name.
  const key = Symbol.for(`${name} listens`);
  if (Reflect.get(globalThis, key)?.()) return;
  // A copy left by an earlier install has lost its `runtime.id`, and no longer receives ports.
  Reflect.set(globalThis, key, () => !!browser.runtime?.id);
  let latest: AbortController | undefined;
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== name) return;
    latest?.abort();
    const connection = new AbortController();
    latest = connection;
    port.onDisconnect.addListener(() => connection.abort());
    // Chrome closes the port of a page that goes into the back/forward cache, and tells only the other end.
    addEventListener('pagehide', () => connection.abort(), { signal: connection.signal });
    serve(port, connection.signal);
  });
}
