import { formatOf } from '../../core/recipe/format';
import { pageTypeOf } from '../../core/recipe/scopes';
import { addRecipe } from '../../data/store/recipes';
import { newRecipe } from '../../recipe-io/edit/changes';
import { dataHash, openDashboard } from '../rpc/screens';
import type { Workbench } from './workbench';

// Data is picked in a tree, which needs the width of the dashboard.

export async function openTree(bench: Workbench, type: string): Promise<void> {
  const { draft } = bench;
  if (type === bench.type.value) draft.examples[type] = bench.url.value;
  bench.changeOwn((recipe) => recipe);
  await draft.saved;
  await openDashboard(dataHash(draft.id.value ?? 0, type));
}

/** In the tab, unless it is a data file. */
export function goToPage(bench: Workbench, type: string): unknown {
  return formatOf(pageTypeOf(bench.shown.value, type)) === 'html' ? bench.walkTo(type) : openTree(bench, type);
}

/** A new recipe for the data at an address. */
export async function openDataAt(url: string): Promise<void> {
  const recipe = newRecipe(url, '');
  await openDashboard(dataHash((await addRecipe(recipe)).id, recipe.start.page));
}
