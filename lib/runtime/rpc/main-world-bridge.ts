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

const [CALL, ANSWER] = ['gleaner-call', 'gleaner-answer'];

export function serveMainWorld(calls: MainWorldApi): void {
  addEventListener(CALL, (event) => {
    const [name, argument] = JSON.parse((event as CustomEvent).detail) as [keyof MainWorldApi, boolean];
    event.preventDefault();
    dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify([calls[name](argument)]) }));
  });
}

/** Nothing when the script is not in the page. */
export function callMainWorld<K extends keyof MainWorldApi>(
  ...call: [K, ...Parameters<MainWorldApi[K]>]
): ReturnType<MainWorldApi[K]> | undefined {
  let answer: ReturnType<MainWorldApi[K]> | undefined;
  const hear = (event: Event) => {
    answer = JSON.parse((event as CustomEvent).detail)[0] ?? undefined;
  };
  addEventListener(ANSWER, hear);
  dispatchEvent(new CustomEvent(CALL, { detail: JSON.stringify(call), cancelable: true }));
  removeEventListener(ANSWER, hear);
  return answer;
}

export const isMainWorldServed = () => !dispatchEvent(new CustomEvent(CALL, { detail: '["tick"]', cancelable: true }));
