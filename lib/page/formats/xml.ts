import { SourceError } from '../../core/base/errors';
import { parseMarkup } from '../dom/dom-clobbering';

export function parseXml(text: string): Document {
  // Servers often write a blank line before the declaration.
  const blank = /^\s*/.exec(text)?.[0] ?? '';
  const document = parseMarkup(text.slice(blank.length), 'text/xml');
  const [error] = document.getElementsByTagNameNS('http://www.w3.org/1999/xhtml', 'parsererror');
  if (!error) return document;
  const [, line = 1, cause = 'it cannot be read'] =
    /line (\d+) at column \d+: (.*)/.exec(error.textContent ?? '') ?? [];
  const plain = /entity/i.test(cause) ? 'an “&” that XML does not allow' : cause.replace(/Below is.*/, '').trim();
  throw new SourceError(`The file is not valid XML: at line ${Number(line) + blank.split('\n').length - 1}: ${plain}`);
}
