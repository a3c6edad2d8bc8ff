import { namesPlace } from '../../core/url/page-step';
import { GUARD_USED_ATTRIBUTE } from '../rpc/main-world-bridge';

/** Matches a name and its plain value, in a form's body or in JSON. */
const PAIR = /([\w.-]{1,60})"?\s*[:=]\s*"?([^"&,{}\s]+)/g;

function requestNamesPlace(address: string | URL, body?: unknown): boolean {
  const url = new URL(address, document.baseURI);
  const pairs =
    body instanceof FormData || body instanceof URLSearchParams
      ? [...body]
      : Array.from(String(body ?? '').matchAll(PAIR), ([, name = '', value = '']) => [name, value] as const);
  for (const [name, value] of pairs) url.searchParams.set(name, String(value));
  return namesPlace(location.href, url.href);
}

const noteUse = () => document.documentElement.setAttribute(GUARD_USED_ATTRIBUTE, '');

/**
 * Keeps a trial click from moving a list whose place the site remembers, since the person's tab and the run share that
 * place. A request that only says "next" goes without cookies or not at all, and the page can store nothing.
 */
export function guardListPlace(): void {
  const { fetch } = window;
  window.fetch = (input, init) => {
    if (requestNamesPlace(input instanceof Request ? input.url : input, init?.body)) return fetch(input, init);
    noteUse();
    return fetch(input, { ...init, credentials: 'omit' });
  };

  const addresses = new WeakMap<XMLHttpRequest, string | URL>();
  const { open, send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: [string, string | URL]) {
    addresses.set(this, args[1]);
    Reflect.apply(open, this, args);
  };
  XMLHttpRequest.prototype.send = function (body) {
    if (requestNamesPlace(addresses.get(this) ?? '', body)) send.call(this, body);
    else noteUse();
  };

  navigation.addEventListener('navigate', (event) => {
    if (event.destination.sameDocument || requestNamesPlace(event.destination.url, event.formData)) return;
    noteUse();
    event.preventDefault();
  });

  Storage.prototype.setItem = () => {};
  const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  Object.defineProperty(Document.prototype, 'cookie', { ...cookie, set() {} });
}
