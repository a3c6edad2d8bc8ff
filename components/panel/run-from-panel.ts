import { browser } from 'wxt/browser';
import { count } from '../../lib/core/base/text';
import { recipeForTab } from '../../lib/core/recipe/recipe-for-tab';
import { hostPermissionsFor } from '../../lib/core/recipe/recipe-sites';
import { previewsOf, sampleValues } from '../../lib/engine/preview/samples';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { background } from '../../lib/runtime/rpc/messages';
import { permissionDeniedError, runWithPermission } from '../shared/run/run-commands';

export async function ensureSaved(builder: PanelBuilder): Promise<number> {
  const { editor } = builder;
  builder.keepOffer();
  builder.selectColumn(undefined);
  await builder.pagingTrial.whenDecided();
  await editor.whenSaved();
  const id = editor.id.value;
  if (id === undefined || editor.saveError.value)
    throw new Error('The recipe is not saved, so it cannot run. Change something to save it again.');
  return id;
}

export async function runFromPanel(builder: PanelBuilder, { trial = false, inTab = false }): Promise<void> {
  const recipeId = await ensureSaved(builder);
  // Picking goes on after a trial. In a tab that a run is reading, the picker would work at every scroll.
  if (inTab || !trial) builder.stopPicking();
  const [recipe, tab] = [
    builder.editor.recipe.value,
    inTab ? { id: builder.tab.id, url: builder.tab.url.value } : undefined,
  ];
  await runWithPermission({ recipeId, trial, tab, previews: previewsOf(recipe, builder.editor.samples.value) }, recipe);
}

export async function addThisPage(builder: PanelBuilder): Promise<void> {
  const url = builder.tab.url.value;
  const sample = builder.editor.sampleAt(url);
  const recipeId = await ensureSaved(builder);
  const recipe = builder.editor.recipe.value;
  const values = sample && sampleValues(recipe, sample);
  if (!values) throw new Error('The page has not been read yet. Try again in a moment.');
  if (!(await browser.permissions.request({ origins: hostPermissionsFor(recipeForTab(recipe, url)) })))
    throw permissionDeniedError(recipe);
  // The person's next click is on the page's own Next.
  builder.stopPicking();
  const added = await background.sendMessage('addPage', { recipeId, url, values });
  builder.showNotice(
    added ? `Added ${count(added, 'row')}. Go to the next page, and add again.` : 'This page has no new rows.',
  );
}
