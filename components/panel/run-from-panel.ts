import { browser } from 'wxt/browser';
import { count } from '../../lib/core/base/text';
import { recipeForTab } from '../../lib/core/recipe/recipe-for-tab';
import { hostPermissionsFor } from '../../lib/core/recipe/recipe-sites';
import { visitKey } from '../../lib/core/url/address';
import { sampleValues } from '../../lib/engine/preview/samples';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { background } from '../../lib/runtime/rpc/messages';
import { permissionDeniedError, runWithPermission } from '../shared/run/run-commands';

export async function ensureSaved(bench: PanelBuilder): Promise<number> {
  const { draft } = bench;
  bench.keepOffer();
  bench.select(undefined);
  await bench.live.checked();
  await draft.saved;
  const id = draft.id.value;
  if (id === undefined || draft.fault.value)
    throw new Error('The recipe is not saved, so it cannot run. Change something to save it again.');
  return id;
}

export async function runFromPanel(bench: PanelBuilder, { trial = false, inTab = false }): Promise<void> {
  const recipeId = await ensureSaved(bench);
  // After a trial the picking goes on. In a tab that is being read, the picker would work at every scroll.
  if (inTab || !trial) bench.picking.value = false;
  await runWithPermission(
    { recipeId, trial, tab: inTab ? { id: bench.tabId, url: bench.url.value } : undefined },
    bench.draft.recipe.value,
  );
}

export async function addThisPage(bench: PanelBuilder): Promise<void> {
  const { type, url } = bench.here.value;
  const sample = bench.samples.value.get(visitKey(type, url));
  const recipeId = await ensureSaved(bench);
  const recipe = bench.draft.recipe.value;
  const values = sample && sampleValues(recipe, sample);
  if (!values) throw new Error('The page has not been read yet. Try again in a moment.');
  if (!(await browser.permissions.request({ origins: hostPermissionsFor(recipeForTab(recipe, url)) })))
    throw permissionDeniedError(recipe);
  // The person's next click is on the page's own Next.
  bench.picking.value = false;
  const added = await background.sendMessage('addPage', { recipeId, url, values });
  bench.notice.value = {
    text: added ? `Added ${count(added, 'row')}. Go to the next page, and add again.` : 'This page has no new rows.',
  };
}
