import type { RowFilter } from '../../core/recipe/schema';

/** How the user is looking at a table. A view changes nothing that is stored. */
export interface TableView {
  search: string;
  filters: RowFilter[];
  sort?: { column: string; down: boolean };
  hidden: string[];
}

export const filtersOrSorts = ({ search, filters, sort }: TableView) => !!search.trim() || filters.length > 0 || !!sort;
