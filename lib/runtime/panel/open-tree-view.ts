import { pageTypeOf } from '../../core/recipe/scopes';
import { sourceFormatOf } from '../../core/recipe/source-format';
import { addRecipe } from '../../data/store/recipes';
import { newRecipe } from '../../recipe-io/edit/changes';
import { openDashboard, treeViewHash } from '../rpc/screens';
import type { PanelBuilder } from './panel-builder';

// Data is picked in a tree, which needs the width of the dashboard.

export async function openTreeView(bench: PanelBuilder, type: string): Promise<void> {
  const { draft } = bench;
  if (type === bench.type.value) draft.examples[type] = bench.url.value;
  bench.changeOwn((recipe) => recipe);
  await draft.saved;
  await openDashboard(treeViewHash(draft.id.value ?? 0, type));
}

/** In the tab, unless it is a data file. */
export function goToPageType(bench: PanelBuilder, type: string): unknown {
  return sourceFormatOf(pageTypeOf(bench.shown.value, type)) === 'html'
    ? bench.walkTo(type)
    : openTreeView(bench, type);
}

/** A new recipe for the data at an address. */
export async function createDataRecipe(url: string): Promise<void> {
  const recipe = newRecipe(url, '');
  await openDashboard(treeViewHash((await addRecipe(recipe)).id, recipe.start.page));
}
