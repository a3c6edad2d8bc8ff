import { unclobbered } from '../../page/dom/dom-clobbering';

/** While it is enabled, the interceptor stops the page from navigating and records the first address that it tried. */
export function createNavigationInterceptor() {
  let interceptedUrl: string | undefined;
  let enabled: AbortController | undefined;

  function start(signal: AbortSignal) {
    const record = (address: unknown) => {
      const { baseURI } = unclobbered(document);
      if (address && URL.canParse(String(address), baseURI)) interceptedUrl ??= new URL(String(address), baseURI).href;
    };
    const replace = <T extends object>(owner: T, name: keyof T, replacement: (...args: unknown[]) => unknown) => {
      const original = Object.getOwnPropertyDescriptor(owner, name);
      Object.defineProperty(owner, name, { value: replacement, configurable: true, writable: true });
      signal.addEventListener('abort', () =>
        original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name),
      );
    };
    replace(window, 'open', (address) => {
      record(address);
      return null;
    });
    replace(history, 'pushState', (_, __, address) => {
      record(address);
      // A router would go on to render the other page. This is the one error that routers do not work around.
      throw new DOMException('Gleaner is reading this page', 'DataCloneError');
    });
    const onNavigate = (event: NavigateEvent) => {
      if (event.navigationType === 'traverse' || (event.navigationType === 'replace' && event.destination.sameDocument))
        return;
      // A posted form has no address that could be visited later.
      if (!event.formData) record(event.destination.url);
      event.preventDefault();
    };
    navigation.addEventListener('navigate', onNavigate, { signal });
  }

  return {
    url: () => interceptedUrl,
    setEnabled(on: boolean) {
      enabled?.abort();
      interceptedUrl = undefined;
      enabled = on ? new AbortController() : undefined;
      if (enabled) start(enabled.signal);
    },
  };
}
