import { buildCsv } from '../../lib/export/run-file';
import { fromOwnPages, offscreen } from '../../lib/messages';
import { fetchPage } from '../../lib/read/fetch-page';
import { closeFrame } from '../../lib/read/run-frames';

offscreen.onMessage('fetchPage', fromOwnPages(fetchPage));
offscreen.onMessage('closeFrame', fromOwnPages(closeFrame));
offscreen.onMessage('buildCsv', fromOwnPages(buildCsv));
offscreen.onMessage('releaseFile', fromOwnPages(URL.revokeObjectURL));
