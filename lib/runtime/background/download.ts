import type { ExportFormat } from '../../core/base/export-formats';
import type { ExportedFile } from '../../data/download/export-run';
import { saveFile } from '../../data/download/save-file';
import { callOffscreen, withOffscreen } from './readers/offscreen-document';
import { refreshRows } from './refresh';
import { whenIdle } from './runner';

/** The worker sees a download through, since the popup that asked for it may close at any moment. */
export function saveRunToDownloads({
  id,
  format,
}: {
  id: number;
  format: ExportFormat;
}): Promise<Omit<ExportedFile, 'blob'>> {
  return withOffscreen(async () => {
    await whenIdle(id);
    await refreshRows(id);
    const { url, ...file } = await callOffscreen('buildFile', { id, format });
    await saveFile(url, file.name).finally(() => callOffscreen('releaseFile', url));
    return file;
  });
}
