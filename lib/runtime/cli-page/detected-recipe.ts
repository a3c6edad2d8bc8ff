import type { DetectedPage } from '../../core/model/reader';
import { type Cell, ownColumns } from '../../core/model/row';
import type { Recipe } from '../../core/recipe/schema';
import { fieldsIn } from '../../core/recipe/scopes';
import { visitKey } from '../../core/url/address';
import { pageTable } from '../../engine/preview/preview';
import { newRecipe, withPage } from '../../recipe-io/edit/changes';

export interface DetectedRecipe extends Pick<DetectedPage, 'firstPage'> {
  recipe: Recipe;
  /** The page's own rows, as text. */
  rows: Record<string, Cell>[];
  next: string | null;
}

export async function detectedRecipe(
  { page, title, values, firstPage, startUrl }: DetectedPage,
  url: string,
): Promise<DetectedRecipe> {
  const blank = newRecipe(startUrl ?? url, title);
  const type = blank.start.page;
  const recipe = withPage(blank, type, page);
  const untyped = structuredClone(recipe);
  for (const field of Object.values(untyped.pages).flatMap(fieldsIn)) delete field.type;
  const samples = new Map([[visitKey(type, url), { type, url, page, values, at: 0 }]]);
  const { columns, rows } = await pageTable(untyped, samples, { type, url });
  const records = rows.map((row) => Object.fromEntries(ownColumns(columns).map((name, i) => [name, row[i] ?? null])));
  return { recipe, rows: records.length ? records : [{}], next: values.next, firstPage };
}
