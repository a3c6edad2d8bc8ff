/**
 * Thrown for a source that is malformed, or not what the recipe expects. The report shows the message for that page.
 */
export class SourceError extends Error {
  override name = 'SourceError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
