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

export async function saveRecipe(id: number, change: Partial<Pick<SavedRecipe, 'recipe' | 'examples'>>): Promise<void> {
  const found = await db.recipes.update(id, { ...change, changedAt: Date.now() });
  if (!found) throw new Error('This recipe has been deleted.');
}

export async function listRecipes(): Promise<SavedRecipe[]> {
  return (await db.recipes.toArray()).sort((a, b) => b.changedAt - a.changedAt);
}
