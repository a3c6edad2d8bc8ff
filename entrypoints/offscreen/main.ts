import { serveJobs } from '../../lib/runtime/offscreen/jobs';
import { worker } from '../../lib/runtime/rpc/messages';

serveJobs();

// This document outlives a worker that Chrome stops. A message starts it again, long before its alarm would.
setInterval(() => worker.sendMessage('wake').catch(() => {}), 2000);
