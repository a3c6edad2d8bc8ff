import type { Filter } from '../../core/recipe/schema';

/** How a person is looking at a table. It changes nothing that is stored. */
export interface View {
  search: string;
  filters: Filter[];
  sort?: { column: string; down: boolean };
  hidden: string[];
}

export const reorders = ({ search, filters, sort }: View) => !!search.trim() || filters.length > 0 || !!sort;
