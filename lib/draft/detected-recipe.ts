import { visitKey } from '../address/visit-key';
import type { Detected } from '../read/detected';
import type { Recipe } from '../recipe/schema';
import { fieldsIn } from '../recipe/scopes';
import { type Cell, ownColumns } from '../rows/row';
import { newRecipe, withPage } from './changes';
import { pageTable } from './preview';

export interface DetectedRecipe extends Pick<Detected, 'firstPage'> {
  recipe: Recipe;
  /** The page's own rows, as text. */
  rows: Record<string, Cell>[];
  next: string | null;
}

export async function detectedRecipe(
  { page, title, values, firstPage }: Detected,
  url: string,
): Promise<DetectedRecipe> {
  const blank = newRecipe(url, title);
  const type = blank.start.page;
  const recipe = withPage(blank, type, page);
  const untyped = structuredClone(recipe);
  for (const field of Object.values(untyped.pages).flatMap(fieldsIn)) delete field.type;
  const samples = new Map([[visitKey(type, url), { type, url, page, values, at: 0 }]]);
  const { columns, rows } = await pageTable(untyped, samples, { type, url });
  const named = rows.map((row) => Object.fromEntries(ownColumns(columns).map((name, i) => [name, row[i] ?? null])));
  return { recipe, rows: named.length ? named : [{}], next: values.next, firstPage };
}
