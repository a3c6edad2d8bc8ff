import type { LinkPlan, Route } from '../../core/recipe/plan';
import type { Page } from './pages';
import type { PartialRow } from './partial-row';
import type { Trail } from './trail';

/** What led into a page type. A page found by a back link to that type is entered with the same. */
export interface Entry {
  route: Route;
  above: PartialRow;
  depth: number;
  pageDepth: number;
  outer?: Entry;
  byBranch?: boolean;
  navigates?: boolean;
}

/** Where the walk is. */
export interface At {
  entry: Entry;
  page: Page;
  trail: Trail;
  depth: number;
}

export function enter(link: LinkPlan, above: PartialRow, { entry, depth }: At): Entry {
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
export function entryOf(route: Route, innermost: Entry): Entry {
  let found = innermost;
  for (let entry: Entry | undefined = innermost; entry; entry = entry.outer) if (entry.route === route) found = entry;
  return found;
}

export const atPage = (page: Page, entry: Entry, trail: Trail): At => ({ entry, page, trail, depth: entry.depth });
export const onward = ({ page, trail }: At): Trail => ({ ...trail, depth: trail.depth + 1, referrer: page.url });
