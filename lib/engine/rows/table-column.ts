import type { RawCell } from '../../core/clean/cleaner';
import { fileColumnName } from '../../core/recipe/field';
import type { ColumnRules, Recipe } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import type { PartialRow, RowPosition } from './partial-row';

/** One of the table's own columns. */
export interface TableColumn {
  name: string;
  /** The column whose original text it starts from. */
  from: string;
  /** Where fields of one name have different rules, a cell follows those of the field that gave it. */
  rules: ColumnRules;
  isDerived: boolean;
  /** For the names of saved files, the column of their addresses. */
  filesOf?: string;
}

export function tableColumnNamed(recipe: Recipe, name: string): TableColumn {
  const fields = Object.values(recipe.pages).flatMap(fieldsIn);
  const derived = recipe.derived?.find((each) => each.name === name);
  const saved = [...fields, ...(recipe.derived ?? [])].find((each) => each.save && fileColumnName(each.name) === name);
  const rules = derived ?? fields.find((each) => each.name === name) ?? {};
  return { name, from: derived?.from ?? name, rules, isDerived: !!derived, filesOf: saved?.name };
}

export function originalOf({ from, rules, isDerived }: TableColumn, row: PartialRow): RawCell {
  const filled = row.cells.get(from);
  if (filled) return isDerived ? { ...filled, rules } : filled;
  const value =
    isDerived && row.position && Object.hasOwn(row.position, from) ? row.position[from as keyof RowPosition] : null;
  return { value: value ?? null, rules, isUnknown: row.errors.length > 0 };
}
