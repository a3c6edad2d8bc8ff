import { saveFile } from '../export/save-file';
import { folderPath } from '../files/names';
import { askOffscreen } from '../offscreen/document';
import type { Delivery, Run, Watch } from '../store/records';
import { messageOf } from '../words';

/** Saves and sends a run's export, as far as the person has asked for that. */
export async function deliver(run: Run, { folder, webhook, format = 'csv', only }: Watch): Promise<Delivery[]> {
  if (folder === undefined && !webhook) return [];
  const { url, name } = await askOffscreen('buildFile', { id: run.id, format, changes: only === 'changes' });
  const failed = (what: string) => (error: unknown) => ({ ok: false, says: `${what}: ${messageOf(error)}` });
  const outcomes: Delivery[] = [];
  if (folder !== undefined) {
    const path = `${folderPath(folder)}/${name}`;
    const saved = () => ({ ok: true, says: `Saved under Downloads as “${path}”.` });
    outcomes.push(await saveFile(url, path, { saveAs: false }).then(saved, failed(`Not saved as “${path}”`)));
  }
  const headers = {
    'gleaner-recipe': encodeURIComponent(run.name),
    'gleaner-run': `${run.startedAt}-${run.progress.revision}`,
  };
  if (webhook) outcomes.push(await askOffscreen('postFile', { to: webhook, url, headers }).catch(failed('Not sent')));
  await askOffscreen('releaseFile', url);
  return outcomes;
}
