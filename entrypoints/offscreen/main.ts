import { buildCsv } from '../../lib/export/run-file';
import { fromOwnPages, offscreen, worker } from '../../lib/messages';
import { fetchPage } from '../../lib/read/fetch-page';
import { closeFrame } from '../../lib/read/run-frames';

offscreen.onMessage('fetchPage', fromOwnPages(fetchPage));
offscreen.onMessage('closeFrame', fromOwnPages(closeFrame));
offscreen.onMessage('buildCsv', fromOwnPages(buildCsv));
offscreen.onMessage('releaseFile', fromOwnPages(URL.revokeObjectURL));

// This document outlives a worker that Chrome stops. A message starts it again, long before its alarm would.
setInterval(() => worker.sendMessage('wake').catch(() => {}), 2000);
