import { browser } from 'wxt/browser';
import { count } from '../../lib/core/base/words';
import { forTab } from '../../lib/core/recipe/for-tab';
import { permissionsFor } from '../../lib/core/recipe/sites-of';
import { visitKey } from '../../lib/core/url/visit-key';
import { valuesFor } from '../../lib/engine/preview/samples';
import type { Workbench } from '../../lib/runtime/panel/workbench';
import { worker } from '../../lib/runtime/rpc/messages';
import { refusedPermission, requestRun } from '../shared/run/actions';

export async function savedId(bench: Workbench): Promise<number> {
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

export async function runDraft(bench: Workbench, { trial = false, inTab = false }): Promise<void> {
  const recipeId = await savedId(bench);
  // After a trial the picking goes on. In a tab that is being read, the picker would work at every scroll.
  if (inTab || !trial) bench.picking.value = false;
  await requestRun(
    { recipeId, trial, tab: inTab ? { id: bench.tabId, url: bench.url.value } : undefined },
    bench.draft.recipe.value,
  );
}

export async function addThisPage(bench: Workbench): Promise<void> {
  const { type, url } = bench.here.value;
  const sample = bench.samples.value.get(visitKey(type, url));
  const recipeId = await savedId(bench);
  const recipe = bench.draft.recipe.value;
  const values = sample && valuesFor(recipe, sample);
  if (!values) throw new Error('The page has not been read yet. Try again in a moment.');
  if (!(await browser.permissions.request({ origins: permissionsFor(forTab(recipe, url)) })))
    throw refusedPermission(recipe);
  // The person's next click is on the page's own Next.
  bench.picking.value = false;
  const added = await worker.sendMessage('addPage', { recipeId, url, values });
  bench.notice.value = {
    says: added ? `Added ${count(added, 'row')}. Go to the next page, and add again.` : 'This page has no new rows.',
  };
}
