import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import { visitKindOf } from '../../core/model/visit-kind';
import type { Route } from '../../core/recipe/plan';
import { normaliseAddress, visitKey } from '../../core/url/address';
import { leadsHome } from './address-patterns';

const SOFT_404: Problem = {
  reason: 'strayed',
  message: 'Redirected to the home page or a list, so the page seems to be gone',
};

/**
 * Shops redirect a product that is gone to their home page or its list, where "the heading" and "the price" are
 * something else's. Only a list's first page counts: which later ones are known depends on timing.
 */
export function soft404Problem(
  visit: Visit,
  finalUrl: string,
  routes: Route[],
  known: (key: string) => Pick<Visit, 'pageNo'> | undefined,
): Problem | undefined {
  if (
    finalUrl === visit.url ||
    normaliseAddress(finalUrl) === normaliseAddress(visit.url) ||
    !visit.asked ||
    visit.pageNo > 1
  )
    return;
  const ids = Object.keys(visit.routes).map(Number);

  if (visitKindOf(visit) !== 'page' || ids.some((id) => routes[id]?.isAudit)) return;
  // A list is judged beside its siblings, and a crawl of a whole site may start anywhere.
  const [start] = routes as [Route];
  if (ids.includes(0) && (start.hasBackLink || start.scope.branches || visit.inputs)) return;
  if (ids.some((id) => routes[id]?.scope.lists.length && !routes[id].scope.fields.length)) return;
  const isHome = leadsHome(visit.url, finalUrl);
  const above = routes
    .slice(0, Math.min(...ids))
    .filter(({ type, scope }) => type !== visit.type && scope.lists.length);
  return isHome || above.some(({ type }) => known(visitKey(type, finalUrl))?.pageNo === 1) ? SOFT_404 : undefined;
}
