import type { Field, Link, List, PageType, Scope } from '../../core/recipe/schema';
import { splitJsonPath } from '../../core/recipe/source-format';
import { type DataBranch, walkBranches } from './branch';

/** Separates a scope's path from a selector that cannot be appended to it, such as CSS in an XML file. */
const SEPARATOR = '\0';

/** A page type as the tree shows it: every selector is a whole path, and the lists are only implied. */
export interface TreeSelection {
  /** The path of the rows. */
  rows?: string;
  fields: Field[];
  links: Link[];
}

const joinPath = (outer: string, selector: string) =>
  !outer
    ? selector
    : selector === ':scope'
      ? outer
      : outer + (/^(\$|\.\/)/.test(selector) ? selector.slice(1) : SEPARATOR + selector);

/** True if `path` equals `outer` or lies below it. */
export const isPathUnder = (path: string, outer: string) =>
  path.startsWith(outer) && /^($|[./[\0])/.test(path.slice(outer.length));

function relativePath(path: string, outer: string): string {
  const rest = path.slice(outer.length);
  if (!outer || rest.startsWith(SEPARATOR)) return rest.replace(SEPARATOR, '');
  return splitJsonPath(outer) ? `$${rest}` : rest ? `.${rest}` : ':scope';
}

/** True if the tree view can show the scope, which needs at most one list at each level, selected by a path. */
export function fitsTree({ lists = [] }: Scope): boolean {
  return (
    lists.length < 2 &&
    lists.every((list) => (splitJsonPath(list.selector) || /^\.?\//.test(list.selector)) && fitsTree(list))
  );
}

export function toTreeSelection(scope: Scope, outer = ''): TreeSelection {
  const whole = <T extends { selector?: string }>(parts: T[] = []) =>
    parts.map((part) => (part.selector ? { ...part, selector: joinPath(outer, part.selector) } : part));
  const [list] = scope.lists ?? [];
  const inner = list && toTreeSelection(list, joinPath(outer, list.selector));
  return {
    rows: inner?.rows ?? (outer || undefined),
    fields: [...whole(scope.fields), ...(inner?.fields ?? [])],
    links: [...whole(scope.links), ...(inner?.links ?? [])],
  };
}

/**
 * Writes a selection into a page type. Each field and link goes into the innermost list that it shares with the rows,
 * so that a row inherits its parent's values.
 */
export function applyTreeSelection(
  { fields: _, lists, links: __, ...page }: PageType,
  { rows, fields, links }: TreeSelection,
  trees: DataBranch[],
): PageType {
  const repeated = [...walkBranches(trees)].filter(({ isRepeated }) => isRepeated).map(({ path }) => path);
  const levels = ['', ...(rows ? new Set([...repeated.filter((path) => isPathUnder(rows, path)), rows]) : [])];
  const levelOf = ({ selector = '' }) => levels.findLast((level) => isPathUnder(selector, level)) ?? '';
  const used = levels.filter(
    (level) => !level || level === rows || [...fields, ...links].some((part) => levelOf(part) === level),
  );
  const scopeAt = (i: number): Scope => {
    const [level = '', below] = used.slice(i);
    const placed = <T extends { selector?: string }>(parts: T[]) =>
      parts
        .filter((part) => levelOf(part) === level)
        .map((part) => (part.selector ? { ...part, selector: relativePath(part.selector, level) } : part));
    const isSeveral = (selector = '') =>
      repeated.some((path) => isPathUnder(selector, path) && !isPathUnder(level, path));
    const own = placed(fields.map((field) => (isSeveral(field.selector) ? { ...field, all: true } : field)));
    const list: List[] = below ? [{ selector: relativePath(below, level), ...scopeAt(i + 1) }] : [];
    const entries = Object.entries({ fields: own, lists: list, links: placed(links) });
    return Object.fromEntries(entries.filter(([, parts]) => parts.length));
  };
  return { ...page, ...scopeAt(0) };
}
