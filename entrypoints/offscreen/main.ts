import { worker } from '../../lib/messages';
import { serveJobs } from '../../lib/offscreen/jobs';

serveJobs();

// This document outlives a worker that Chrome stops. A message starts it again, long before its alarm would.
setInterval(() => worker.sendMessage('wake').catch(() => {}), 2000);
