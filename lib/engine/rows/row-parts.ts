import type { ScopeValues, Value } from '../../core/model/values';
import type { LinkPlan, ScopePlan } from '../../core/recipe/plan';
import type { Field } from '../../core/recipe/schema';
import type { LoadedPage } from './page-loader';
import { EMPTY_ROW, inherit, NO_LINK, type PartialRow, rowFromFields } from './partial-row';
import type { RouteEntry, WalkPosition } from './route-entry';
import { withVisitFacts } from './trail';

export function ownRow({ fields }: ScopePlan, values: Value[], { page, trail, depth }: WalkPosition): PartialRow {
  return rowFromFields(fields, withVisitFacts(fields, values, page, trail), depth, page.origin);
}

export const isLost = ({ outcome }: LoadedPage) => outcome === 'failed' || outcome === 'refused' || outcome === 'noted';
export const hasContent = (row: PartialRow) =>
  row.cells.size > 0 || row.errors.some((error) => !error.startsWith(NO_LINK));

/** Returns an empty row that names its page, and the reason if that page has no values. */
export function rowOnPage(page: LoadedPage, { pageDepth }: RouteEntry): PartialRow {
  const errors = page.values ? [] : [`${page.problem?.message ?? 'The run did not get to this page'}: ${page.url}`];
  return { ...EMPTY_ROW, errors, page, pageDepth };
}

export function missingLinkRow(link: LinkPlan): PartialRow {
  return { ...EMPTY_ROW, errors: [`${NO_LINK} “${link.to.type}” was found`] };
}

/** A later page of a chain takes the first page's values where it lacks a link, so nothing is missing there. */
export function onLaterPage(row: PartialRow): PartialRow {
  const cells = new Map([...row.cells].filter(([, { rules }]) => !(rules as Field).firstPage));
  return { ...row, cells, errors: row.errors.filter((error) => !error.startsWith(NO_LINK)) };
}

/** The row of a scope whose branches gave nothing, naming the links that it lacks. */
export function withMissingLinks(row: PartialRow, scope: ScopePlan, values: ScopeValues): PartialRow {
  const lacking = scope.links.filter(
    (link, i) => link.kind === 'branch' && !link.all && !link.once && !values.links[i]?.length,
  );
  return lacking.map(missingLinkRow).reduce(inherit, row);
}
