import { unclobbered } from '../../page/dom/dom-clobbering';

/** Stops a page from going elsewhere while it is on, and keeps the address that it wanted. */
export function createNavigationInterceptor() {
  let wanted: string | undefined;
  let life: AbortController | undefined;

  function start(signal: AbortSignal) {
    const want = (address: unknown) => {
      const { baseURI } = unclobbered(document);
      if (address && URL.canParse(String(address), baseURI)) wanted ??= new URL(String(address), baseURI).href;
    };
    const replace = <T extends object>(owner: T, name: keyof T, stand: (...args: unknown[]) => unknown) => {
      const was = Object.getOwnPropertyDescriptor(owner, name);
      Object.defineProperty(owner, name, { value: stand, configurable: true, writable: true });
      signal.addEventListener('abort', () =>
        was ? Object.defineProperty(owner, name, was) : Reflect.deleteProperty(owner, name),
      );
    };
    replace(window, 'open', (address) => {
      want(address);
      return null;
    });
    replace(history, 'pushState', (_, __, address) => {
      want(address);
      // A router would go on to draw the other page. This is the one error that they do not work around.
      throw new DOMException('Gleaner is reading this page', 'DataCloneError');
    });
    const onNavigate = (event: NavigateEvent) => {
      if (event.navigationType === 'traverse' || (event.navigationType === 'replace' && event.destination.sameDocument))
        return;
      // A form that is posted has no address to come back to.
      if (!event.formData) want(event.destination.url);
      event.preventDefault();
    };
    navigation.addEventListener('navigate', onNavigate, { signal });
  }

  return {
    wanted: () => wanted,
    divert(on: boolean) {
      life?.abort();
      wanted = undefined;
      life = on ? new AbortController() : undefined;
      if (life) start(life.signal);
    },
  };
}
