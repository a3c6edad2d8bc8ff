import { serveOffscreen } from '../../lib/runtime/offscreen/serve-offscreen';
import { keepWakingBackground } from '../../lib/runtime/rpc/keep-alive';

serveOffscreen();
keepWakingBackground();
