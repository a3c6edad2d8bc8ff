// This runs before each file. The files share one page, so each must find it as the first one did.
import { Dexie } from 'dexie';
import { afterAll, vi } from 'vitest';

// On a loopback address, Dexie would record a stack trace for every promise.
Dexie.debug = false;

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  document.body.replaceChildren();
  scrollTo(0, 0);
});
