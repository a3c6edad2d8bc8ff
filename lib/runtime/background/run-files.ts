import { browser } from 'wxt/browser';
import { messageOf } from '../../core/base/errors';
import type { ExportFormat } from '../../core/base/export-formats';
import { runFolderOf, safeFolderPath } from '../../core/base/file-names';
import { gapsOf } from '../../core/model/gaps';
import type { Delivery, Destination, Run, Watch } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';
import { saveFile } from '../../data/download/save-file';
import { cliPageMessages } from '../rpc/messages';
import { callOffscreen, refreshRows } from './readers/offscreen-document';
import { cliTransport } from './transport';

const failedDelivery = (what: string) => (error: unknown) => ({ ok: false, says: `${what}: ${messageOf(error)}` });

/** Saves or sends a run's export. Each destination has its own file, since one may have missed earlier changes. */
export async function deliver(run: Run, watch: Watch, to: Destination): Promise<Delivery> {
  const { folder = '', webhook = '', format = 'csv', only } = watch;
  const changesSince = only === 'changes' ? to : undefined;
  const { url, name } = await callOffscreen('buildFile', { id: run.id, format, changesSince });
  const delivery = await (to === 'folder'
    ? saveToFolder(url, `${safeFolderPath(folder)}/${name}`)
    : sendToWebhook(url, webhook, run));
  await callOffscreen('releaseFile', url);
  return delivery;
}

function saveToFolder(url: string, path: string): Promise<Delivery> {
  return saveFile(url, path, { saveAs: false, conflictAction: 'uniquify' }).then(
    () => ({ ok: true, says: `Saved under Downloads as “${path}”.` }),
    failedDelivery(`Not saved as “${path}”`),
  );
}

function sendToWebhook(url: string, to: string, run: Run): Promise<Delivery> {
  const headers = {
    'gleaner-recipe': encodeURIComponent(run.name),
    'gleaner-run': `${run.startedAt}-${run.progress.revision}`,
    'gleaner-verdict': verdictOf(run).label,
    'gleaner-gaps': String(gapsOf(run).length),
  };
  return callOffscreen('postFile', { to, url, headers }).catch(failedDelivery('Not sent'));
}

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
