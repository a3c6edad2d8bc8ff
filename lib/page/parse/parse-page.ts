import { collectGarbage } from '../../core/base/collect-garbage';
import { parseMarkup } from '../dom/dom-clobbering';

/** A parsed page takes about five times its length in memory. */
const MAX_UNCOLLECTED_LENGTH = 20_000_000;

let parsedLength = 0;
let collectedLength = 0;
const collected = new FinalizationRegistry<number>((length) => {
  collectedLength = Math.max(collectedLength, length);
});

/**
 * Parses HTML, and forces a garbage collection if V8 has fallen behind. That happens in the first seconds of a document
 * that is never painted.
 */
export function parsePage(html: string): Document {
  if (parsedLength - collectedLength > MAX_UNCOLLECTED_LENGTH) {
    collectGarbage();
    collectedLength = parsedLength;
  }
  parsedLength += html.length;
  const document = parseMarkup(html, 'text/html');
  collected.register(document, parsedLength);
  return document;
}
