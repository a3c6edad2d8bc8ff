import { browser } from 'wxt/browser';
import { runFolderOf } from '../../core/base/file-names';
import type { Run } from '../../core/model/records';
import { saveFile } from '../../data/download/save-file';
import { cliPageMessages } from '../rpc/messages';
import { cliTransport } from './transport';

/** Puts a fetched file into the run's folder, or hands it to the command that is driving this browser. */
export async function saveRunFile(run: Run, url: string, name: string): Promise<void> {
  if (await cliTransport()) return cliPageMessages.sendMessage('writeFile', { url, name });
  // A file that was saved just before a crash is saved again.
  const id = await saveFile(url, `${runFolderOf(run)}/${name}`, { saveAs: false, conflictAction: 'overwrite' });
  await browser.downloads.erase({ id });
}
