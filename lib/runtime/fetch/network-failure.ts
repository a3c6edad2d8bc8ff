import type { Problem, ProblemReason } from '../../core/model/reader';
import { CUT_SHORT } from '../../core/model/reader';

export const MAX_REDIRECTS = 20;

const NETWORK_ERRORS: [RegExp, ProblemReason, string][] = [
  [/INTERNET_DISCONNECTED/, 'offline', 'This computer is offline'],
  [/PROXY|TUNNEL|SOCKS/, 'network', 'The proxy did not make the connection'],
  [/NAME_NOT_RESOLVED|NAME_RESOLUTION|ADDRESS_UNREACHABLE/, 'unreachable', 'The site was not found'],
  [/CONNECTION_REFUSED/, 'network', 'The site refused the connection'],
  [/CONTENT_LENGTH_MISMATCH|CHUNKED_ENCODING|CONTENT_DECODING_FAILED/, 'cut-short', CUT_SHORT.message],
  [/ERR_CERT/, 'certificate', 'The site’s certificate is not trusted'],
  [/TOO_MANY_REDIRECTS/, 'redirects', 'The page redirects without end'],
];

/** Turns one of Chrome's network error codes into a problem. */
export function networkFailure(url: string, error = ''): { finalUrl: string; problem: Problem } {
  const [, reason = 'network', message = 'The connection failed'] =
    NETWORK_ERRORS.find(([code]) => code.test(error)) ?? [];
  return { finalUrl: url, problem: { reason, message } };
}
