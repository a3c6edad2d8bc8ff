import type { SentRequest } from '../../../../core/model/exchange';
import type { Politeness } from '../../../../core/model/reader';
import type { SiteDataLog, SiteDataUse } from '../../../../core/model/site-data-use';
import type { SiteScope } from '../../../../core/model/site-scope';
import type { ReplayAnswer } from '../../../rpc/agent-protocol';
import { VisitError } from '../../../rpc/visit-error';

/** True if the run's sites and robots.txt allow a request for data. */
export async function mayReplay({ url }: SentRequest, scope: SiteScope, politeness?: Politeness): Promise<boolean> {
  return scope.isOwn(url) && !(await politeness?.refusal(url));
}

/** Throws if the site asks for a rest, so that the run slows down and tries again as it does for a page. */
export function throwIfOverloaded({ status, retryAfter }: ReplayAnswer): void {
  if (status === 429 || (status === 503 && retryAfter))
    throw new VisitError({
      status,
      retryAfter,
      problem: { reason: 'http', message: `HTTP ${status}, from the site’s data` },
    });
}

/** Returns a page type's entry in the log, which it adds if there is none. */
export function useOf({ uses }: SiteDataLog, type: string): SiteDataUse {
  if (!Object.hasOwn(uses, type)) uses[type] = {};
  return uses[type] as SiteDataUse;
}
