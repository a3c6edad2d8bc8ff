import { messageOf } from '../../core/base/errors';
import { safeFolderPath } from '../../core/base/file-names';
import type { Delivery, Destination, Run, Watch } from '../../core/model/records';
import { saveFile } from '../../data/download/save-file';
import { callOffscreen } from './readers/offscreen-document';

const failed = (what: string) => (error: unknown) => ({ ok: false, says: `${what}: ${messageOf(error)}` });

/** Saves or sends a run's export. Each destination has its own file, since one may have missed earlier changes. */
export async function deliver(run: Run, watch: Watch, to: Destination): Promise<Delivery> {
  const { folder = '', webhook = '', format = 'csv', only } = watch;
  const changesSince = only === 'changes' ? to : undefined;
  const { url, name } = await callOffscreen('buildFile', { id: run.id, format, changesSince });
  const outcome = await (to === 'folder' ? save(url, `${safeFolderPath(folder)}/${name}`) : send(url, webhook, run));
  await callOffscreen('releaseFile', url);
  return outcome;
}

function save(url: string, path: string): Promise<Delivery> {
  return saveFile(url, path, { saveAs: false, conflictAction: 'uniquify' }).then(
    () => ({ ok: true, says: `Saved under Downloads as “${path}”.` }),
    failed(`Not saved as “${path}”`),
  );
}

function send(url: string, to: string, { name, startedAt, progress }: Run): Promise<Delivery> {
  const headers = { 'gleaner-recipe': encodeURIComponent(name), 'gleaner-run': `${startedAt}-${progress.revision}` };
  return callOffscreen('postFile', { to, url, headers }).catch(failed('Not sent'));
}
