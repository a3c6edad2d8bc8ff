import { unclobbered } from '../../page/dom/dom-clobbering';
import type { BodySummary, ObservedResponse } from '../rpc/main-world-bridge';
import { summariseJson, summariseText } from './summarise-body';

const MAX_RESPONSES = 50;

const summaryOf = (type: string, body: unknown) =>
  type === 'json' ? summariseJson(body) : type === 'text' ? summariseText(String(body)) : undefined;

/** Tracks the page's `fetch` and XMLHttpRequest calls, and the scripts that it adds. */
export function trackRequests(isInInterval: () => boolean) {
  const pending = new Set<{ path: string; script?: Element }>();
  const responses: ObservedResponse[] = [];

  function begin(address: unknown, script?: Element) {
    const isPolling = isInInterval();
    const { baseURI } = unclobbered(document);
    const url = URL.canParse(String(address), baseURI) ? new URL(String(address), baseURI) : undefined;
    const request = { path: `${url?.host}${url?.pathname}`, script };
    pending.add(request);
    return (response?: { url?: string; status: number; retryAfter?: string | null; body?: BodySummary }) => {
      pending.delete(request);
      if (!response) return;
      const observed: ObservedResponse = {
        ...response,
        url: response.url || (url?.href ?? ''),
        retryAfter: response.retryAfter ?? undefined,
        isPolling,
      };
      responses.push(observed);
      responses.splice(0, responses.length - MAX_RESPONSES);
      return observed;
    };
  }

  const fetched = new WeakMap<Response, ObservedResponse | undefined>();
  const nativeFetch = fetch;
  window.fetch = async (input, options) => {
    const end = begin(input instanceof Request ? input.url : input);
    try {
      const response = await nativeFetch(input, options);
      const { url, status, headers } = response;
      fetched.set(response, end({ url, status, retryAfter: headers.get('retry-after') }));
      return response;
    } catch (error) {
      // An abort is no failure. A search box aborts its request at each letter.
      end((error as Error)?.name === 'AbortError' ? undefined : { status: 0 });
      throw error;
    }
  };
  // `fetch` resolves with the headers, so reading the body counts as a request of its own.
  for (const name of ['json', 'text', 'arrayBuffer', 'blob'] as const) {
    const read: () => Promise<never> = Response.prototype[name] as never;
    Response.prototype[name] = async function (this: Response) {
      const end = begin(this.url);
      const observed = fetched.get(this);
      try {
        const body = await read.call(this);
        if (observed) observed.body = summaryOf(name, body);
        return body;
      } catch (error) {
        // The body was cut short, or is an error page in the place of JSON.
        const isBroken =
          error instanceof SyntaxError && this.status === 200 && this.headers.get('content-length') !== '0';
        if (observed && isBroken) observed.body = { isError: true };
        throw error;
      } finally {
        end();
      }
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
    const listening = new AbortController();
    const on = (type: string, response: () => Parameters<typeof end>[0]) =>
      this.addEventListener(
        type,
        () => {
          listening.abort();
          end(response());
        },
        { signal: listening.signal },
      );
    on('abort', () => undefined);
    on('loadend', () => ({
      url: this.responseURL,
      status: this.status,
      body: summaryOf(this.responseType || 'text', this.response),
    }));
    try {
      send.call(this, body);
    } catch (error) {
      end();
      throw error;
    }
  };

  // Added scripts bring JSONP data, and the code that renders it.
  const srcProperty = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, 'src');
  Object.defineProperty(HTMLScriptElement.prototype, 'src', {
    ...srcProperty,
    set(this: HTMLScriptElement, address) {
      srcProperty?.set?.call(this, address);
      const end = begin(address, this);
      this.addEventListener('load', () => end(), { once: true });
      this.addEventListener('error', () => end({ status: 0 }), { once: true });
    },
  });

  /** A script does not load until it is in the page, and never if Chrome does not know its type. */
  const willLoad = (script: Element) =>
    script.isConnected && !script.matches('[nomodule], [type]:not([type=""], [type=module], [type*=javascript])');
  const pendingPaths = () => [...pending].flatMap(({ path, script }) => (!script || willLoad(script) ? path : []));
  return { responses, pendingPaths };
}
