import { unclobbered } from '../../page/dom/dom-clobbering';
import type { ObservedResponse } from '../rpc/main-world-bridge';

const ANSWERS_KEPT = 50;

/** Keeps book of the page's `fetch` and XMLHttpRequest calls, and of the scripts that it adds. */
export function trackRequests(isRoutine: () => boolean) {
  const underWay = new Set<{ path: string; script?: Element }>();
  const answers: ObservedResponse[] = [];

  function begin(address: unknown, script?: Element) {
    const routine = isRoutine();
    const { baseURI } = unclobbered(document);
    const url = URL.canParse(String(address), baseURI) ? new URL(String(address), baseURI) : undefined;
    const request = { path: `${url?.host}${url?.pathname}`, script };
    underWay.add(request);
    return (answer?: { url?: string; status: number; retryAfter?: string | null }) => {
      underWay.delete(request);
      if (answer)
        answers.push({
          url: answer.url || (url?.href ?? ''),
          status: answer.status,
          retryAfter: answer.retryAfter ?? undefined,
          routine,
        });
      answers.splice(0, answers.length - ANSWERS_KEPT);
    };
  }

  const nativeFetch = fetch;
  window.fetch = async (input, options) => {
    const end = begin(input instanceof Request ? input.url : input);
    try {
      const response = await nativeFetch(input, options);
      end({ url: response.url, status: response.status, retryAfter: response.headers.get('retry-after') });
      return response;
    } catch (error) {
      // The page gave up on it itself, as a search box does at each letter.
      end((error as Error)?.name === 'AbortError' ? undefined : { status: 0 });
      throw error;
    }
  };
  // `fetch` ends with the headers, and the rows are in the body.
  for (const name of ['json', 'text', 'arrayBuffer', 'blob'] as const) {
    const read: () => Promise<never> = Response.prototype[name] as never;
    Response.prototype[name] = function (this: Response) {
      const end = begin(this.url);
      return read.call(this).finally(() => end());
    };
  }

  const { open, send } = XMLHttpRequest.prototype;
  const addresses = new WeakMap<XMLHttpRequest, unknown>();
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: unknown[]) {
    addresses.set(this, args[1]);
    Reflect.apply(open, this, args);
  };
  XMLHttpRequest.prototype.send = function (this: XMLHttpRequest, body) {
    const end = begin(addresses.get(this));
    const life = new AbortController();
    const on = (type: string, answer: () => Parameters<typeof end>[0]) =>
      this.addEventListener(
        type,
        () => {
          life.abort();
          end(answer());
        },
        { signal: life.signal },
      );
    on('abort', () => undefined);
    on('loadend', () => ({ url: this.responseURL, status: this.status }));
    try {
      send.call(this, body);
    } catch (error) {
      end();
      throw error;
    }
  };

  // JSONP brings rows this way, and an app the code that draws them.
  const source = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, 'src');
  Object.defineProperty(HTMLScriptElement.prototype, 'src', {
    ...source,
    set(this: HTMLScriptElement, address) {
      source?.set?.call(this, address);
      const end = begin(address, this);
      this.addEventListener('load', () => end(), { once: true });
      this.addEventListener('error', () => end({ status: 0 }), { once: true });
    },
  });

  /** A script is not loaded until it is in the page, and one of a type that Chrome does not know never is. */
  const isLoaded = (script: Element) =>
    script.isConnected && !script.matches('[nomodule], [type]:not([type=""], [type=module], [type*=javascript])');
  const paths = () => [...underWay].flatMap(({ path, script }) => (!script || isLoaded(script) ? path : []));
  return { answers, paths };
}
