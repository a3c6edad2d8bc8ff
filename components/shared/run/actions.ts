import { browser } from 'wxt/browser';
import { FORMATS, type Format } from '../../../lib/core/base/formats';
import { count, listed } from '../../../lib/core/base/words';
import { forTab } from '../../../lib/core/recipe/for-tab';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { permissionsFor, sitesOf } from '../../../lib/core/recipe/sites-of';
import type { Download } from '../../../lib/data/download/run-file';
import { type RunWish, worker } from '../../../lib/runtime/rpc/messages';
import { announce, dismiss, type Offer } from '../controls/toast';

/** Chrome's prompt closes the popup, and nothing after it runs there. So the worker hears the wish first. */
export async function requestRun(wish: RunWish, recipe: Recipe): Promise<void> {
  dismiss();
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
  new Error(
    `The run did not start: it needs your permission to read ${listed(sitesOf(recipe))}. Try again, and choose Allow.`,
  );

export function announceDownload({ name, rows, notes }: Omit<Download, 'blob'>, offer?: Offer): void {
  announce([`Saved ${count(rows, 'row')} as “${name}”.`, ...notes].join(' '), notes.length > 0, offer);
}

/** The format of the last export. */
export const lastFormat = {
  get: () => (Object.keys(FORMATS) as Format[]).find((each) => each === localStorage.getItem('format')) ?? 'csv',
  set: (format: Format) => localStorage.setItem('format', format),
};

/** Someone whose Excel needs semicolons needs them every time. */
export const usualCsv = (): Format => (lastFormat.get() === 'csv-semicolon' ? 'csv-semicolon' : 'csv');

export async function downloadRun(id: number, format = usualCsv()): Promise<void> {
  const file = await worker.sendMessage('downloadRun', { id, format });
  announceDownload(
    file,
    file.needsWorkbook ? { says: 'Download the workbook', act: () => downloadRun(id, 'xlsx') } : undefined,
  );
}
