import { RecipeError } from '../../core/recipe/recipe-error';
import type { Recipe } from '../../core/recipe/schema';
import { columnErrors } from '../../recipe-io/validate/check-columns';
import { db } from './database';
import { saveRecipe } from './recipes';
import { loadRun } from './runs';
import { setRunRecipe } from './table';

/**
 * Changes the column rules of a run and of its saved recipe, unless that has been edited so that they no longer fit.
 * Returns the run's new recipe.
 */
export async function changeColumnRules(id: number, change: (recipe: Recipe) => Recipe): Promise<Recipe> {
  const { run, recipe } = await loadRun(id);
  const changed = change(recipe);
  const errors = [...columnErrors(changed)];
  if (errors.length) throw new RecipeError(errors);
  await setRunRecipe(id, changed);
  const saved = await db.recipes.get(run.recipeId);
  const later = saved && change(saved.recipe);
  if (later && columnErrors(later).next().done) await saveRecipe(run.recipeId, { recipe: later });
  return changed;
}
