/** More than Chrome will allocate. */
const IMPOSSIBLE_BYTES = 2 ** 34;

/**
 * On a machine with memory to spare V8 lets hundreds of megabytes pile up, and the process never gives them back. It
 * collects before it refuses an allocation, and there is no other way to ask.
 */
export function collectGarbage(): void {
  try {
    new DataView(new ArrayBuffer(IMPOSSIBLE_BYTES));
  } catch {
    // The refusal is expected.
  }
}
