import type { LinkPlan, Route } from '../../core/recipe/plan';
import type { LoadedPage } from './page-loader';
import type { PartialRow } from './partial-row';
import type { Trail } from './trail';

/**
 * How the walk entered a route. A page that a back link finds inherits the entry of the route that it leads back to.
 */
export interface RouteEntry {
  route: Route;
  above: PartialRow;
  depth: number;
  pageDepth: number;
  outer?: RouteEntry;
  byBranch?: boolean;
  navigates?: boolean;
}

/** Where the walk is. */
export interface WalkPosition {
  entry: RouteEntry;
  page: LoadedPage;
  trail: Trail;
  depth: number;
}

export function enterLink(link: LinkPlan, above: PartialRow, { entry, depth }: WalkPosition): RouteEntry {
  return {
    route: link.to,
    above,
    depth: depth + 1,
    pageDepth: entry.pageDepth + 1,
    outer: entry,
    byBranch: link.kind === 'branch',
    navigates: link.once,
  };
}

/** The outermost entry of a route: those inside it belong to the page's items. */
export function outermostEntryOf(route: Route, innermost: RouteEntry): RouteEntry {
  let found = innermost;
  for (let entry: RouteEntry | undefined = innermost; entry; entry = entry.outer)
    if (entry.route === route) found = entry;
  return found;
}

export const positionAt = (page: LoadedPage, entry: RouteEntry, trail: Trail): WalkPosition => ({
  entry,
  page,
  trail,
  depth: entry.depth,
});
export const trailFrom = ({ page, trail }: WalkPosition): Trail => ({
  ...trail,
  depth: trail.depth + 1,
  referrer: page.url,
});
