import { browser } from 'wxt/browser';
import { folderOf } from '../../core/base/saved-file-names';
import type { Run } from '../../core/model/records';
import { saveFile } from '../../data/download/save-file';
import { commandLine } from '../rpc/messages';
import { commandWay } from './way-out';

/** Puts a fetched file into the run's folder, or hands it to the command that is driving this browser. */
export async function saveFileOf(run: Run, url: string, name: string): Promise<void> {
  if (await commandWay()) return commandLine.sendMessage('writeFile', { url, name });
  // A file that was saved just before a crash is saved again.
  const id = await saveFile(url, `${folderOf(run)}/${name}`, { saveAs: false, conflictAction: 'overwrite' });
  await browser.downloads.erase({ id });
}
