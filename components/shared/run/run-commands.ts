import { browser } from 'wxt/browser';
import { EXPORT_FORMATS, type ExportFormat } from '../../../lib/core/base/export-formats';
import { count, formatList } from '../../../lib/core/base/text';
import { hostPermissionsFor, sitesOf } from '../../../lib/core/recipe/recipe-sites';
import type { Recipe } from '../../../lib/core/recipe/schema';
import type { ExportedFile } from '../../../lib/data/download/export-run';
import { recipeForTab } from '../../../lib/recipe-io/edit/recipe-for-tab';
import { background, type RunRequest } from '../../../lib/runtime/rpc/messages';
import { dismissToast, showToast, type ToastAction } from '../controls/toast';

/** Sends the request to the background first, because Chrome's permission prompt closes the popup and ends its code. */
export async function runWithPermission(request: RunRequest, recipe: Recipe): Promise<void> {
  dismissToast();
  const origins = hostPermissionsFor('tab' in request && request.tab ? recipeForTab(recipe, request.tab) : recipe);
  const [, granted] = await Promise.all([
    background.sendMessage('run', request),
    // Chrome refuses to ask more than 5 s after a click, even for a site that a check before the run has had allowed.
    browser.permissions.request({ origins }).catch(() => browser.permissions.contains({ origins })),
  ]);
  if (granted) return;
  await background.sendMessage('cancelRunRequest');
  throw permissionDeniedError(recipe);
}

export const permissionDeniedError = (recipe: Recipe) =>
  new Error(
    `The run did not start: it needs your permission to read ${formatList(sitesOf(recipe))}. Try again, and choose Allow.`,
  );

export function showDownloadToast({ name, rows, notes }: Omit<ExportedFile, 'blob'>, offer?: ToastAction): void {
  showToast([`Saved ${count(rows, 'row')} as “${name}”.`, ...notes].join(' '), notes.length > 0, offer);
}

/** The format of the last export. */
export const lastFormat = {
  get: () =>
    (Object.keys(EXPORT_FORMATS) as ExportFormat[]).find((each) => each === localStorage.getItem('format')) ?? 'csv',
  set: (format: ExportFormat) => localStorage.setItem('format', format),
};

/** Someone whose Excel needs semicolons needs them every time. */
export const preferredCsvFormat = (): ExportFormat => (lastFormat.get() === 'csv-semicolon' ? 'csv-semicolon' : 'csv');

export async function requestRunDownload(id: number, format = preferredCsvFormat()): Promise<void> {
  const file = await background.sendMessage('downloadRun', { id, format });
  showDownloadToast(
    file,
    file.needsWorkbook ? { label: 'Download the workbook', run: () => requestRunDownload(id, 'xlsx') } : undefined,
  );
}
