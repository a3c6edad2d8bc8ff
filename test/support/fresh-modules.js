// A worker runs several files, so that it loads Puppeteer once. Each file still gets its own copy of our modules,
// because a test site may count its visits.
import { vi } from 'vitest';

vi.resetModules();
