import { messageOf } from '../../core/base/errors';
import { safeFolderPath } from '../../core/base/file-names';
import { gapsOf } from '../../core/model/gaps';
import type { Delivery, Destination, Run, Watch } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';
import { saveFile } from '../../data/download/save-file';
import { callOffscreen } from './readers/offscreen-document';

const failedDelivery = (what: string) => (error: unknown) => ({ ok: false, says: `${what}: ${messageOf(error)}` });

/** Saves or sends a run's export. Each destination has its own file, since one may have missed earlier changes. */
export async function deliver(run: Run, watch: Watch, destination: Destination): Promise<Delivery> {
  const { folder = '', webhook = '', format = 'csv', only } = watch;
  const changesSince = only === 'changes' ? destination : undefined;
  const { url, name } = await callOffscreen('buildFile', { id: run.id, format, changesSince });
  const delivery = await (destination === 'folder'
    ? saveToFolder(url, `${safeFolderPath(folder)}/${name}`)
    : sendToWebhook(url, webhook, run));
  // A delivery that throws is tried again, and this one has been made.
  await callOffscreen('releaseFile', url).catch(() => {});
  return delivery;
}

function saveToFolder(blobUrl: string, path: string): Promise<Delivery> {
  return saveFile(blobUrl, path, { saveAs: false, conflictAction: 'uniquify' }).then(
    () => ({ ok: true, says: `Saved under Downloads as “${path}”.` }),
    failedDelivery(`Not saved as “${path}”`),
  );
}

function sendToWebhook(blobUrl: string, webhookUrl: string, run: Run): Promise<Delivery> {
  const headers = {
    'gleaner-recipe': encodeURIComponent(run.name),
    'gleaner-run': `${run.startedAt}-${run.progress.revision}`,
    'gleaner-verdict': verdictOf(run).label,
    'gleaner-gaps': String(gapsOf(run).length),
  };
  return callOffscreen('postFile', { to: webhookUrl, url: blobUrl, headers }).catch(failedDelivery('Not sent'));
}
