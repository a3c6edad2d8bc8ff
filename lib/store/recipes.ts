import type { Recipe } from '../recipe/schema';
import { unusedName } from '../words';
import { db } from './database';
import type { SavedRecipe } from './records';

/** Adds a recipe beside the others, under a name that none of them has. */
export function addRecipe(
  recipe: Recipe,
  examples: SavedRecipe['examples'] = {},
): Promise<{ id: number; name: string }> {
  return db.transaction('rw', db.recipes, async () => {
    const names = (await db.recipes.toArray()).map((saved) => saved.recipe.name);
    const name = unusedName(recipe.name, names);
    return { name, id: await db.recipes.add({ recipe: { ...recipe, name }, examples, changedAt: Date.now() }) };
  });
}

/** The id of a ready-made recipe. Asking for it again adds no second one. */
export async function ensureRecipe(recipe: Recipe): Promise<number> {
  const unnamed = (each: Recipe) => JSON.stringify({ ...each, name: '' });
  const same = (await listRecipes()).find(
    (saved) => saved.recipe.name.startsWith(recipe.name) && unnamed(saved.recipe) === unnamed(recipe),
  );
  return same?.id ?? (await addRecipe(recipe)).id;
}

export async function saveRecipe(id: number, change: Partial<Pick<SavedRecipe, 'recipe' | 'examples'>>): Promise<void> {
  const found = await db.recipes.update(id, { ...change, changedAt: Date.now() });
  if (!found) throw new Error('This recipe has been deleted.');
}

export async function listRecipes(): Promise<SavedRecipe[]> {
  return (await db.recipes.toArray()).sort((a, b) => b.changedAt - a.changedAt);
}
