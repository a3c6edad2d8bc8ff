/** A source that is malformed, or not what the recipe expects. The message is a page's reason in the report. */
export class SourceError extends Error {
  override name = 'SourceFault';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
