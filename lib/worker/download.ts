import type { Download } from '../export/run-file';
import { saveFile } from '../export/save-file';
import { askOffscreen, withOffscreen } from '../offscreen/document';
import { refreshTable } from '../store/table';
import { whenIdle } from './runner';

/** The worker sees a download through, since the popup that asked for it may close at any moment. */
export function downloadRun(id: number): Promise<Omit<Download, 'url'>> {
  return withOffscreen(async () => {
    await whenIdle(id);
    await refreshTable(id);
    const { url, ...file } = await askOffscreen('buildCsv', id);
    await saveFile(url, file.name).finally(() => askOffscreen('releaseFile', url));
    return file;
  });
}
