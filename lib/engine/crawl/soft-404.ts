import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import { visitKindOf } from '../../core/model/visit-kind';
import type { Route } from '../../core/recipe/plan';
import { normaliseAddress, visitKey } from '../../core/url/address';

const SOFT_404: Problem = {
  reason: 'strayed',
  message: 'Redirected to the home page or a list, so the page seems to be gone',
};

const HOME = /^\/([a-z]{2}([-_][a-z]{2})?\/?)?(index\.\w+|home)?$/i;
const hostOf = ({ host }: URL) => host.replace(/^www\./, '');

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
  if (finalUrl === visit.url || normaliseAddress(finalUrl) === visit.url || !visit.asked || visit.pageNo > 1) return;
  const ids = Object.keys(visit.routes).map(Number);
  const [from, to] = [new URL(visit.url), new URL(finalUrl)];
  if (visitKindOf(visit) !== 'page' || ids.some((id) => routes[id]?.isAudit)) return;
  if (ids.includes(0) || ids.some((id) => routes[id]?.scope.lists.length && !routes[id].scope.fields.length)) return;
  const isHome = HOME.test(to.pathname + to.search) && !HOME.test(from.pathname) && hostOf(to) === hostOf(from);
  const above = routes
    .slice(0, Math.min(...ids))
    .filter(({ type, scope }) => type !== visit.type && scope.lists.length);
  return isHome || above.some(({ type }) => known(visitKey(type, finalUrl))?.pageNo === 1) ? SOFT_404 : undefined;
}
