import { messageOf } from '../base/errors';
import { formatDateTime, formatList, shorten } from '../base/text';
import type { ReadRequest } from './read-request';
import type { ReadEnd } from './reader';

/** A server that asks for a longer wait than this is left to the person. */
const MAX_RETRY_AFTER_MS = 15 * 60_000;

/** Why a run paused by itself. Its pages stay queued, so nothing is lost or counted as failed. */
export interface Pause {
  kind: 'restart' | 'offline' | 'permission' | 'storage' | 'wall' | 'wait' | 'gateway' | 'fault';
  /** True if going on could not help, so that the run stops. */
  isFinal?: boolean;
  message: string;
  /** The page at which it happened. */
  url?: string;
  /** The message without its advice, if that advice helps only a run that sends the person's cookies. */
  cause?: string;
  /** Set if the run sends no cookies: true if the recipe can turn them on, and false if nothing can. */
  lacksLogin?: boolean;
}

export const RESTART_PAUSE: Pause = {
  kind: 'restart',
  message: 'Chrome closed during this run. What was read is kept.',
};

export const HIDDEN_WINDOW_PAUSE: Pause = {
  kind: 'fault',
  message: 'This site loads its rows only in a window that can be seen. Continue, and keep Gleaner’s window in view.',
};

export function pauseForPermission(sites: string[]): Pause {
  return { kind: 'permission', message: `Gleaner is no longer allowed to read ${formatList(sites)}.` };
}

export function pauseForError(error: unknown): Pause {
  const { name = '', inner } = error as { name?: string; inner?: { name?: string } };
  if (/Quota/.test(`${name} ${inner?.name} ${messageOf(error)}`)) {
    return {
      kind: 'storage',
      message: 'The pages could not be saved, because the disk is full. Make room, then Continue.',
    };
  }
  if (name === 'TabClosed') return { kind: 'fault', message: messageOf(error) };
  // Dexie's errors have an inner one.
  const failed = error instanceof Object && ('inner' in error || 'failures' in error);
  if (failed) return { kind: 'storage', message: `The pages could not be saved: ${messageOf(error)}` };
  return { kind: 'fault', message: `Gleaner could not go on: ${messageOf(error)}` };
}

/** A host that answered before and has vanished is far more often our lost connection than theirs. */
export function pauseForConnection({ problem }: ReadEnd, url: string, answeredBefore: boolean): Pause | undefined {
  if (problem?.reason === 'offline' || (problem?.reason === 'unreachable' && answeredBefore)) {
    return { kind: 'offline', url, message: 'This computer seems to be offline.' };
  }
}

export function pauseForLongWait(url: string, waitMs: number, now: number): Pause | undefined {
  if (waitMs <= MAX_RETRY_AFTER_MS) return;
  return {
    kind: 'wait',
    url,
    message: `${new URL(url).host} asked for a break until ${formatDateTime(now + waitMs)}. Continue then.`,
  };
}

const pauseForCookies = (url: string, cause: string, advice: string): Pause => ({
  kind: 'wall',
  url,
  cause,
  message: `${cause} ${advice}, then Continue.`,
});

/** Why a run's requests do not have the person's cookies. */
export type WithoutCookies = 'login-off' | 'other-site' | 'gateway' | 'workers';

const NO_COOKIES: Record<WithoutCookies, string> = {
  'login-off': 'This run does not use your login.',
  'other-site': 'Your login is sent only to the sites that the recipe names.',
  gateway: 'Your login is never sent through a gateway.',
  workers: 'Workers do not have your login.',
};

/** Replaces the advice to log in, which cannot help a run that sends no cookies. */
export function adaptAdvice({ cause, ...pause }: Pause, why?: WithoutCookies): Pause {
  return cause && why ? { ...pause, message: `${cause} ${NO_COOKIES[why]}`, lacksLogin: why === 'login-off' } : pause;
}

/** `detail` is the failure's message, or the heading of the page that came in place of the others. */
export function pauseForStreak(
  cause: 'refused' | 'unreachable' | 'replaced' | 'sent-home',
  url: string,
  detail = '',
): Pause {
  const { hostname: host } = new URL(url);
  const shown = detail && ` (“${shorten(detail, 80)}”)`;
  switch (cause) {
    case 'unreachable':
      return { kind: 'wall', url, message: `${host} has stopped answering${shown}. Continue when it is back.` };
    case 'refused':
      return pauseForCookies(url, `${host} is refusing its pages${shown}.`, 'Log in again or wait a while');
    case 'replaced':
      return pauseForCookies(
        url,
        `${host} shows another page in place of those asked for${shown}.`,
        'Open the page, log in or do what it asks',
      );
    case 'sent-home':
      return pauseForCookies(url, `${host} is sending its pages to its home page.`, 'Log in again');
  }
}

export function pauseForBlocker({ problem }: ReadEnd, request: ReadRequest): Pause | undefined {
  const { url } = request;
  const { viaBackLink, isAudit, isMadeUp } = (request.kind === 'page' && request.visit) || {};
  if (isMadeUp) return;
  // Following every link is bound to reach the members' pages, and nobody asked for those.
  if (problem?.reason === 'challenge' || (problem?.reason === 'login' && !viaBackLink && !isAudit))
    return pauseForCookies(url, `${problem.message}.`, problem.reason === 'login' ? 'Log in' : 'Open the page');
}
