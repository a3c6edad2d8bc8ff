import type { Recipe } from '../../core/recipe/schema';
import { fieldsIn, linksIn, pageTypeOf } from '../../core/recipe/scopes';

interface PageMapEntry {
  type: string;
  depth: number;
  /** The page type that links here. */
  from?: string;
  isList: boolean;
  columns: number;
  /** True if the page type also has a column for each label. */
  hasLabels: boolean;
  hasNext: boolean;
}

/** The recipe's page types as a tree, each once, under the first that links to it. */
export function pageMap(recipe: Recipe): PageMapEntry[] {
  const entries = new Map<string, PageMapEntry>();
  const enter = (type: string, depth: number, from?: string) => {
    if (entries.has(type)) return;
    const page = pageTypeOf(recipe, type);
    entries.set(type, {
      type,
      depth,
      from,
      isList: !!page.lists?.length,
      columns: fieldsIn(page).filter(({ read }) => read !== 'pairs').length,
      hasLabels: fieldsIn(page).some(({ read }) => read === 'pairs'),
      hasNext: !!page.next,
    });
    for (const { to } of linksIn(page)) enter(to, depth + 1, type);
  };
  enter(recipe.start.page, 0);
  return [...entries.values()];
}
