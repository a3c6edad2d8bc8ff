import type { Original } from '../../core/clean/cleaner';
import { fileColumn } from '../../core/recipe/field';
import type { Recipe, Rules } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import type { PartialRow, Standing } from './partial-row';

/** One of the table's own columns. */
export interface Column {
  name: string;
  /** The column whose original text it starts from. */
  from: string;
  /** Its rules. Where fields of one name differ, a cell follows those of the field that gave it. */
  rules: Rules;
  isDerived: boolean;
  /** For the names of saved files, the column of their addresses. */
  filesOf?: string;
}

export function columnNamed(recipe: Recipe, name: string): Column {
  const fields = Object.values(recipe.pages).flatMap(fieldsIn);
  const derived = recipe.derived?.find((each) => each.name === name);
  const saved = [...fields, ...(recipe.derived ?? [])].find((each) => each.save && fileColumn(each.name) === name);
  const rules = derived ?? fields.find((each) => each.name === name) ?? {};
  return { name, from: derived?.from ?? name, rules, isDerived: !!derived, filesOf: saved?.name };
}

export function originalOf({ from, rules, isDerived }: Column, row: PartialRow): Original {
  const filled = row.cells.get(from);
  if (filled) return isDerived ? { ...filled, rules } : filled;
  const value =
    isDerived && row.standing && Object.hasOwn(row.standing, from) ? row.standing[from as keyof Standing] : null;
  return { value: value ?? null, rules, isUnknown: row.errors.length > 0 };
}
