import { selectorOf } from '../../core/recipe/field';
import { readsPart } from '../../core/recipe/read';
import type { Field, Scope } from '../../core/recipe/schema';
import type { QueryRoot } from '../dom/traversal';
import { elementOf } from '../dom/traversal';
import { liveNodeOf } from '../select/flat-view';
import { openPanes, selectInPane } from '../select/panes';
import { select, selectElements } from '../select/select';
import { nodeOfPart, readPart } from '../values/read-part';
import { readableMatches } from '../values/read-value';

/** The path to a scope in a page type: a list index for each level. It is empty for the page itself. */
export type ScopePath = number[];

/** A scope of the recipe, with the elements that it matches on this page. */
export interface ResolvedScope {
  path: ScopePath;
  scope: Scope & { selector?: string };
  roots: QueryRoot[];
}

export interface ResolvedColumn extends ResolvedScope {
  field: Field;
  /** The field's matches in each root. */
  matches: Node[][];
}

/** Returns a scope and all its nested scopes with their elements, outermost first. */
export function resolveScopes(scope: Scope, roots: QueryRoot[], path: ScopePath = []): ResolvedScope[] {
  const lists = (scope.lists ?? []).flatMap((list, i) =>
    resolveScopes(
      list,
      roots.flatMap((root) => selectElements(root, list.selector)),
      [...path, i],
    ),
  );
  return [{ path, scope, roots }, ...lists];
}

/** Returns the nodes that show a field's values. For a contact value or a line, these lie inside the selector's match. */
export function matchesPerRoot(
  roots: QueryRoot[],
  { selector, all, read, inPane }: Pick<Field, 'selector' | 'all' | 'read' | 'inPane'>,
): Node[][] {
  const narrowed = (match: Node) =>
    readsPart(read) ? (nodeOfPart(readPart(match, read, liveNodeOf(match).baseURI)?.nodes ?? []) ?? []) : match;
  return roots.map((root, i) =>
    readableMatches(
      inPane
        ? selectInPane(openPanes.get(root), { selector })
        : select(root, selectorOf({ selector }), roots[i + 1] as Element | undefined),
      read,
    )
      .slice(0, all || read === 'pairs' ? undefined : 1)
      .flatMap(narrowed),
  );
}

export function resolveColumns(scopes: ResolvedScope[]): ResolvedColumn[] {
  return scopes.flatMap((placed) =>
    (placed.scope.fields ?? []).map((field) => ({ ...placed, field, matches: matchesPerRoot(placed.roots, field) })),
  );
}

/** A clicked value must be this similar to a column's to count as a missed match and not as a new column. */
export const MIN_MISSED_SIMILARITY = 0.5;

export function firstMatchOf({ matches, roots }: ResolvedColumn): [Element, QueryRoot] | undefined {
  const i = matches.findIndex((found) => found.length);
  const [match, root] = [matches[i]?.[0], roots[i]];
  return match && root && [elementOf(match), root];
}
