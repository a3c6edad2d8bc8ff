import { concatBytes } from '../../core/base/collections';
import type { Problem } from '../../core/model/reader';

export const MAX_PAGE_BYTES = 15 * 2 ** 20;
export const MAX_DATA_BYTES = 50 * 2 ** 20;
export const PAGE_TOO_LARGE: Problem = { reason: 'too-large', message: 'The page is larger than the limit of 15 MB' };
export const DATA_TOO_LARGE: Problem = { reason: 'too-large', message: 'The file is larger than the limit of 50 MB' };

/** The first bytes of binary files, which servers often send as HTML or without a type. */
const SIGNATURES = {
  '%PDF-': 'a PDF file',
  '\x89PNG': 'a picture',
  '\xff\xd8\xff': 'a picture',
  GIF8: 'a picture',
  'PK\x03\x04': 'an archive or a workbook',
};
const GZIP = '\x1f\x8b';

export const mimeTypeOf = ({ headers }: Response) =>
  headers.get('content-type')?.split(';')[0]?.trim().toLowerCase() ?? '';

export const notAPage = (what: string): Problem => ({ reason: 'not-a-page', message: `Not a web page but ${what}` });

/** Returns the decompressed body. The download stops as soon as it proves too large or of the wrong type. */
export async function readResponseBody(response: Response, expected: 'page' | 'data'): Promise<Uint8Array | Problem> {
  const mime = mimeTypeOf(response);
  const [maxBytes, tooLarge] =
    expected === 'page' ? [MAX_PAGE_BYTES, PAGE_TOO_LARGE] : [MAX_DATA_BYTES, DATA_TOO_LARGE];
  const refusal =
    expected === 'page' && mime && !/html|(\/|(rss|atom|rdf)\+)xml/.test(mime)
      ? notAPage(mime === 'application/pdf' ? 'a PDF file' : mime.startsWith('image/') ? 'a picture' : mime)
      : Number(response.headers.get('content-length')) > maxBytes && tooLarge;
  if (refusal) {
    await response.body?.cancel();
    return refusal;
  }
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  // Leaving the loop cancels the download.
  for await (const chunk of response.body ?? []) {
    const file = size === 0 && Object.entries(SIGNATURES).find(([signature]) => startsWith(chunk, signature));
    if (file) return expected === 'page' ? notAPage(file[1]) : { reason: 'source', message: `Not text but ${file[1]}` };
    size += chunk.length;
    if (size > maxBytes) return tooLarge;
    chunks.push(chunk);
  }
  const bytes = chunks.length === 1 ? (chunks[0] as Uint8Array) : concatBytes(chunks);
  return expected === 'data' && startsWith(bytes, GZIP) ? gunzip(new Blob(chunks)) : bytes;
}

const startsWith = (bytes: Uint8Array, text: string) => String.fromCharCode(...bytes.subarray(0, text.length)) === text;

function gunzip(file: Blob): Promise<Uint8Array | Problem> {
  const inner = new Response(file.stream().pipeThrough(new DecompressionStream('gzip')));
  return readResponseBody(inner, 'data').catch(() => ({
    reason: 'cut-short',
    message: 'The gzip file is damaged or cut short',
  }));
}
