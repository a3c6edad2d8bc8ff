import { serveOffscreenJobs } from '../../lib/runtime/offscreen/jobs';
import { background } from '../../lib/runtime/rpc/messages';

serveOffscreenJobs();

// This document outlives a worker that Chrome stops. A message starts it again, long before its alarm would.
setInterval(() => background.sendMessage('wake').catch(() => {}), 2000);
