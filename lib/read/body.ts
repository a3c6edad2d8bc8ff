import type { Problem } from './reader';

const MAX_PAGE_MB = 15;
export const MAX_PAGE_BYTES = MAX_PAGE_MB * 2 ** 20;
export const TOO_LARGE: Problem = {
  reason: 'too-large',
  message: `The page is larger than the limit of ${MAX_PAGE_MB} MB`,
};

/** How files begin that servers often call HTML, or nothing. */
const SIGNATURES = {
  '%PDF-': 'a PDF file',
  '\x89PNG': 'a picture',
  '\xff\xd8\xff': 'a picture',
  GIF8: 'a picture',
  'PK\x03\x04': 'an archive',
};

export const notAPage = (what: string): Problem => ({ reason: 'not-a-page', message: `Not a web page but ${what}` });

/** The body's bytes, after decompression. One that is too large, or no page, is dropped as soon as that is known. */
export async function bodyOf(response: Response, expectsPage: boolean): Promise<Uint8Array | Problem> {
  const mime = response.headers.get('content-type')?.split(';')[0]?.trim();
  const refusal =
    expectsPage && mime && !/html|\/xml/i.test(mime)
      ? notAPage(mime === 'application/pdf' ? 'a PDF file' : mime.startsWith('image/') ? 'a picture' : mime)
      : Number(response.headers.get('content-length')) > MAX_PAGE_BYTES && TOO_LARGE;
  if (refusal) {
    await response.body?.cancel();
    return refusal;
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  // Leaving the loop cancels the download.
  for await (const chunk of response.body ?? []) {
    const start = size === 0 && expectsPage ? String.fromCharCode(...chunk.subarray(0, 5)) : '';
    const file = start && Object.entries(SIGNATURES).find(([signature]) => start.startsWith(signature));
    if (file) return notAPage(file[1]);
    size += chunk.length;
    if (size > MAX_PAGE_BYTES) return TOO_LARGE;
    chunks.push(chunk);
  }
  return chunks.length === 1 ? (chunks[0] as Uint8Array) : joined(chunks, size);
}

function joined(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}
