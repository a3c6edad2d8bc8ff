import { SourceFault } from '../../core/base/source-fault';
import type { Format } from '../../core/recipe/format';
import { Datum } from '../dom/json-path';
import { openCsv } from './csv';
import { openJson } from './json';
import { openXml } from './xml';

/** What a page type is read from. */
export type Source = Document | Datum;

export const FORMAT_NAMES: Record<Format, string> = { html: 'a web page', json: 'JSON', xml: 'XML', csv: 'CSV' };

const PAGE_START = /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html[\s>]|head>|body[\s>]|h1>|script[\s>])/i;

/** What a text is, by how it begins and by the type that its server gave. CSV has no mark of its own. */
export function formatIn(text: string, mime = ''): Format {
  const start = text.slice(0, 1000).trimStart();
  if (PAGE_START.test(start)) return 'html';
  if (/^(\{\s*["}]|\[\s*([[{"\]]|-?[\d.]+\s*[,\]]))/.test(start) || (/json/.test(mime) && !start.startsWith('<')))
    return 'json';
  if (start.startsWith('<'))
    return /html/.test(mime) && !/^(<\?xml[^>]*>\s*<(?!!|html)|<(rss|feed|urlset))/.test(start) ? 'html' : 'xml';
  return 'csv';
}

/** For an address of which nothing is known. A page need not begin like one. */
export function formatOfAnswer(text: string, mime = ''): Format {
  const found = formatIn(text, mime);
  return found === 'csv' && /html/.test(mime) ? 'html' : found;
}

export function openData(text: string, format: Exclude<Format, 'html'>): Source {
  if (!text.trim()) throw new SourceFault(`Expected ${FORMAT_NAMES[format]}, but the answer is empty`);
  const found = formatIn(text);
  if (found !== format && found !== 'csv')
    throw new SourceFault(`Expected ${FORMAT_NAMES[format]}, but got ${FORMAT_NAMES[found]}`);
  if (format === 'xml') return openXml(text);
  return format === 'json' ? new Datum(openJson(text, 'The answer')) : openCsv(text);
}
