const COLLECT_AFTER_LENGTH = 2_000_000;
/** More than Chrome will allocate. */
const IMPOSSIBLE_BYTES = 2 ** 34;

let parsedLength = 0;

export function parsePage(html: string): Document {
  const before = parsedLength;
  parsedLength += html.length;
  if (before < COLLECT_AFTER_LENGTH && parsedLength >= COLLECT_AFTER_LENGTH) collectGarbage();
  return new DOMParser().parseFromString(html, 'text/html');
}

/**
 * Until its first collection V8 has no limit for a document that is still loading, which one that is never painted is
 * for some seconds. A fast run piles up 300 MB of parsed pages meanwhile, and the process never gives them back. V8
 * collects before it refuses an allocation, and there is no other way to ask.
 */
function collectGarbage(): void {
  try {
    new DataView(new ArrayBuffer(IMPOSSIBLE_BYTES));
  } catch {
    // The refusal is expected.
  }
}
