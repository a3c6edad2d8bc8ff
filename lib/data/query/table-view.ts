import type { RowFilter } from '../../core/recipe/schema';

/** How a person is looking at a table. It changes nothing that is stored. */
export interface TableView {
  search: string;
  filters: RowFilter[];
  sort?: { column: string; down: boolean };
  hidden: string[];
}

export const filtersOrSorts = ({ search, filters, sort }: TableView) => !!search.trim() || filters.length > 0 || !!sort;
