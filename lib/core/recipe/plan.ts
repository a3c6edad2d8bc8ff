import { isOneOf } from '../base/collections';
import { forEachStepsOf } from './live';
import { bodyParametersOf } from './post';
import { visitFact } from './read';
import { RecipeError } from './recipe-error';
import type { Field, Recipe, Scope } from './schema';
import { linksIn, pageTypeOf } from './scopes';

const MAX_ROUTES = 10_000;

/**
 * A page type as reached along one path from the start. What a link does depends on that path, so the crawl and the
 * rows both work on this tree and not on the recipe's graph.
 */
export interface Route {
  id: number;
  type: string;
  scope: ScopePlan;
  /** The column names of the page type's "for each" steps. */
  inputs: string[];
  hasNext: boolean;
  /** True if the page type's `next` follows every match. */
  followsEveryNext: boolean;
  hasBackLink: boolean;
  /** True if its pages hold a list that could go on: items, a set of links or a long text. */
  isList: boolean;
  onlyThisPage: boolean;
  /** True if the next page is found by counting, so that the run cannot know whether it exists. */
  countsPages: boolean;
  /** The parameter in which the run counts pages. */
  pageParam?: string;
  /** True if the page type has a column for the HTTP status, which makes an error a result. */
  isAudit: boolean;
  /** True if the recipe keeps only rows with some column filled, so that empty pages are expected. */
  hasFilledFilter: boolean;
  /** The index of the field that holds an article's text or headline, if the recipe keeps only rows that have it. */
  articleField?: number;
}

export interface ScopePlan {
  fields: Field[];
  lists: ScopePlan[];
  links: LinkPlan[];
  /** True if the scope has lists or links that give rows of their own. */
  branches: boolean;
  /** True if the scope holds nothing but back links. */
  onlyDiscovers: boolean;
}

export interface LinkPlan {
  /** A join adds columns, a branch gives rows, and a back link only discovers pages. */
  kind: 'join' | 'branch' | 'back';
  all: boolean;
  once: boolean;
  /** True if the address is built from a template and a value. */
  hasBuiltAddress: boolean;
  to: Route;
}

interface Plan {
  start: Route;
  routes: Route[];
}

export const givesRows = (route: Route) => route.scope.branches || route.hasNext || route.inputs.length > 0;

/** Returns the inputs that tell a link's page from the page that the same address gives after another search. */
export const inputsOfLink = ({ kind, to }: LinkPlan, found: { inputs?: string[] }) =>
  kind === 'back' || to.inputs.length ? undefined : found.inputs;

function articleFieldOf({ fields = [] }: Scope, { filters = [] }: Recipe): number | undefined {
  const at = fields.findIndex(
    ({ name, read }) =>
      isOneOf(read, 'article:text', 'article:headline') &&
      filters.some(({ column, is }) => column === name && is === 'filled'),
  );
  return at < 0 ? undefined : at;
}

export function planOf(recipe: Recipe): Plan {
  const routes: Route[] = [];

  function planRoute(type: string, above: Route[]): Route {
    if (routes.length >= MAX_ROUTES) {
      const cause = `can be reached along more paths than the limit of ${MAX_ROUTES.toLocaleString('en')}`;
      throw new RecipeError([{ path: ['pages'], cause }]);
    }
    const page = pageTypeOf(recipe, type);
    const route: Route = {
      id: routes.length,
      type,
      scope: planScope({}, []),
      inputs: forEachStepsOf(page).map(({ each }) => each),
      hasNext: !!page.next,
      followsEveryNext: !!page.next?.all && page.next.by !== 'click',
      hasBackLink: false,
      isList: false,
      onlyThisPage: !!page.onlyThisPage,
      countsPages: page.next?.by === 'page' || page.next?.by === 'offset',
      // A body states its first page's number, so the run need not find out where the count begins.
      pageParam:
        page.next?.by === 'page' && !bodyParametersOf(page.post).has(page.next.param ?? '')
          ? page.next.param
          : undefined,
      isAudit: !!page.fields?.some((field) => visitFact(field) === 'status'),
      hasFilledFilter: !!recipe.filters?.some(({ is }) => is === 'filled'),
      articleField: articleFieldOf(page, recipe),
    };
    const path = [...above, route];
    routes.push(route);
    route.scope = planScope(page, path);
    route.hasBackLink = linksIn(page).some((link) => path.some((step) => step.type === link.to));
    // On an opened page, a pager beside a text or a set of values usually belongs to its reviews or comments.
    const hasLongField = !above.length && !!page.fields?.some(({ all, read }) => all || read === 'article');
    const hasLinkSet = route.scope.links.some(({ kind, all }) => all && kind === 'branch');
    route.isList =
      route.scope.lists.length > 0 || route.hasNext || (!route.hasBackLink && (hasLinkSet || hasLongField));
    return route;
  }

  function planScope(scope: Scope, path: Route[]): ScopePlan {
    const fields = scope.fields ?? [];
    const lists = (scope.lists ?? []).map((list) => planScope(list, path));
    const links = (scope.links ?? []).map(({ to: type, all = false, once = false, address }): LinkPlan => {
      const hasBuiltAddress = !!address;
      const earlier = path.find((step) => step.type === type);
      if (earlier) return { kind: 'back', all, once, hasBuiltAddress: hasBuiltAddress, to: earlier };
      const to = planRoute(type, path);
      return {
        kind: all || once || givesRows(to) ? 'branch' : 'join',
        all,
        once,
        hasBuiltAddress: hasBuiltAddress,
        to,
      };
    });
    const listsGiveRows = lists.some((list) => !list.onlyDiscovers);
    return {
      fields,
      lists,
      links,
      branches: listsGiveRows || links.some((link) => link.kind === 'branch'),
      onlyDiscovers: !fields.length && !listsGiveRows && links.every((link) => link.kind === 'back'),
    };
  }

  const start = planRoute(recipe.start.page, []);
  return { start, routes };
}
