import { unclobbered } from '../../page/dom/dom-clobbering';
import { mayOpenPage, SCRIPT_LINK } from '../../page/values/script-link';

/** Returns undefined unless the answer's address names a record. One that is the same for all relies on the session. */
async function redirectOfPost(action: string, form: FormData, signal: AbortSignal): Promise<string | undefined> {
  const body = new URLSearchParams(Array.from(form, ([name, value]) => [name, String(value)]));
  const { redirected, url } = await fetch(action, { method: 'POST', body, signal });
  const { pathname, search } = new URL(url);
  return redirected && url !== location.href && (search || /\d/.test(pathname)) ? url : undefined;
}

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
    let isLinkClicked = false;
    const onClick = (event: Event) => {
      const [target] = event.composedPath();
      isLinkClicked = target instanceof Element && mayOpenPage(target.closest(SCRIPT_LINK));
    };
    addEventListener('click', onClick, { capture: true, signal });
    const onNavigate = (event: NavigateEvent) => {
      if (event.navigationType === 'traverse' || (event.navigationType === 'replace' && event.destination.sameDocument))
        return;
      // A posted form has no address that could be visited later, but a link's postback may be redirected to one.
      if (!event.formData) record(event.destination.url);
      else if (isLinkClicked) redirectOfPost(event.destination.url, event.formData, signal).then(record, () => {});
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
