/** A source that is malformed, or not what the recipe expects. The message is a page's reason in the report. */
export class SourceFault extends Error {
  override name = 'SourceFault';
}
