/** Chrome refuses an allocation of this size. */
const IMPOSSIBLE_BYTES = 2 ** 34;

/**
 * Forces a garbage collection, which V8 runs before it refuses an allocation. On a machine with memory to spare it
 * otherwise lets hundreds of megabytes pile up, and the process never gives them back.
 */
export function collectGarbage(): void {
  try {
    new DataView(new ArrayBuffer(IMPOSSIBLE_BYTES));
  } catch {
    // The refusal is expected.
  }
}
