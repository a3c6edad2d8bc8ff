import { callRpcSync, type RpcPort, serveRpc } from '../../core/base/rpc';

// Gleaner's script in the page's own world and its content script share only the DOM, so they talk by events.
// A page can forge these. That changes no more than how long Gleaner waits for it.

/** Ends the address that a tab of Gleaner's is sent to, and is then kept in that tab's session storage. */
export const OWN_TAB_MARKER = '~gleaner~';

export interface ObservedResponse {
  url: string;
  /** 0 is no answer. */
  status: number;
  retryAfter?: string;
  /** An interval asked for it, as a page does that polls. */
  routine?: boolean;
}

export interface PageActivity {
  /** It has been there from the page's start, and stands in for what a hidden page does not get. */
  supplies: boolean;
  /** The paths of the requests under way. */
  requests: string[];
  /** The shortest delay among the timers that were set since the last action, and have not fired. */
  timerMs?: number;
  drawing: boolean;
  /** The address that the page has been kept from going to. */
  diverted?: string;
  /** The requests that have ended since the last action. */
  answers: ObservedResponse[];
}

export interface MainWorldApi {
  /** Gives a hidden page one frame. */
  tick(): PageActivity;
  /** An action begins. */
  mark(): void;
  /** While this is on, the page's attempts to go elsewhere are stopped. */
  divert(on: boolean): void;
}

const CALL_EVENT = 'gleaner-request';
const REPLY_EVENT = 'gleaner-reply';

/** Events are dispatched synchronously. Their detail is JSON, since objects do not cross between worlds. */
function eventPort(outgoing: string, incoming: string): RpcPort {
  return {
    post: (message) => dispatchEvent(new CustomEvent(outgoing, { detail: JSON.stringify(message) })),
    listen(receive) {
      const listener = (event: Event) => receive(JSON.parse((event as CustomEvent<string>).detail));
      addEventListener(incoming, listener);
      return () => removeEventListener(incoming, listener);
    },
  };
}

export function serveMainWorld(api: MainWorldApi): void {
  serveRpc(eventPort(REPLY_EVENT, CALL_EVENT), api);
}

/** Returns undefined if the page has no shim. */
export function callMainWorld<Name extends keyof MainWorldApi>(
  method: Name,
  ...[argument]: Parameters<MainWorldApi[Name]>
) {
  return callRpcSync(eventPort(CALL_EVENT, REPLY_EVENT), method, argument) as
    | ReturnType<MainWorldApi[Name]>
    | undefined;
}
