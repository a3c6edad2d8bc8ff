import { browser } from 'wxt/browser';
import type { ExportFormat } from '../../core/base/export-formats';
import { runFolderOf } from '../../core/base/file-names';
import type { Run } from '../../core/model/records';
import { saveFile } from '../../data/download/save-file';
import { cliPageMessages } from '../rpc/messages';
import { callOffscreen, refreshRows } from './readers/offscreen-document';
import { cliTransport } from './transport';

/** The background does this, and not the popup that asks for it, because a popup may close at any moment. */
export async function saveRunToDownloads(id: number, format: ExportFormat) {
  await refreshRows(id);
  const { url, ...file } = await callOffscreen('buildFile', { id, format });
  await saveFile(url, file.name).finally(() => callOffscreen('releaseFile', url));
  return file;
}

/** Puts a fetched file into the run's folder, or hands it to the command that is driving this browser. */
export async function saveFetchedFile(run: Run, url: string, name: string): Promise<void> {
  if (await cliTransport()) return cliPageMessages.sendMessage('writeFile', { url, name });
  // A file that was saved just before a crash is saved again, so it must overwrite its first copy.
  const id = await saveFile(url, `${runFolderOf(run)}/${name}`, { saveAs: false, conflictAction: 'overwrite' });
  await browser.downloads.erase({ id });
}
