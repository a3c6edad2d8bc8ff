import { type Browser, browser } from 'wxt/browser';

/**
 * Serves ports of one name from an injected script. A new port ends the last one's work. The script is injected at
 * every connection, and a copy left by an earlier install has lost its `runtime.id`.
 */
export function servePort(name: string, serve: (port: Browser.runtime.Port, signal: AbortSignal) => void): void {
  // An element's id could stand in for a plain name.
  const key = Symbol.for(`${name} listens`);
  if (Reflect.get(globalThis, key)?.()) return;
  Reflect.set(globalThis, key, () => !!browser.runtime?.id);
  let life: AbortController | undefined;
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== name) return;
    life?.abort();
    const own = new AbortController();
    life = own;
    port.onDisconnect.addListener(() => own.abort());
    // Chrome closes the port of a page that goes into the back/forward cache, and tells only the other end.
    addEventListener('pagehide', () => own.abort(), { signal: own.signal });
    serve(port, own.signal);
  });
}
