import { browser } from 'wxt/browser';
import { type RunWish, worker } from '../../lib/messages';
import { forTab } from '../../lib/recipe/for-tab';
import type { Recipe } from '../../lib/recipe/schema';
import { permissionsFor, sitesOf } from '../../lib/recipe/sites-of';
import { guardNote } from '../../lib/report/findings';
import { count, listed } from '../../lib/words';
import { announce } from '../shared/toast';

/** Chrome's prompt closes the popup, and nothing after it runs there. So the worker hears the wish first. */
export async function requestRun(wish: RunWish, recipe: Recipe): Promise<void> {
  const [, granted] = await Promise.all([
    worker.sendMessage('run', wish),
    browser.permissions.request({
      origins: permissionsFor('tab' in wish && wish.tab ? forTab(recipe, wish.tab.url) : recipe),
    }),
  ]);
  if (granted) return;
  await worker.sendMessage('forgetWish');
  throw refusedPermission(recipe);
}

export const refusedPermission = (recipe: Recipe) =>
  new Error(`The run did not start: it needs your permission to read ${listed(sitesOf(recipe))}.`);

export function announceDownload({ name, rows, guarded }: { name: string; rows: number; guarded: number }): void {
  announce(`Saved ${count(rows, 'row')} as “${name}”.${guarded ? ` ${guardNote(guarded)}` : ''}`);
}

export async function downloadCsv(runId: number): Promise<void> {
  announceDownload(await worker.sendMessage('downloadRun', runId));
}
