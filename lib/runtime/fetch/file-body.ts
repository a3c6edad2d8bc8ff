import { shorten } from '../../core/base/text';
import type { Problem } from '../../core/model/reader';
import { CUT_SHORT } from '../../core/model/reader';
import { hasCheckedLength, isUnfinishedFile } from '../../page/parse/truncation';

const MAX_FILE_MB = 500;
const TOO_LARGE: Problem = { reason: 'too-large', message: `The file is larger than the limit of ${MAX_FILE_MB} MB` };

/** `onChunk` lets the caller restart its time-out, since a large file may take long as long as data keeps coming. */
export async function readFileBody(response: Response, onChunk: () => void): Promise<Blob | Problem> {
  if (Number(response.headers.get('content-length')) > MAX_FILE_MB * 2 ** 20) {
    await response.body?.cancel();
    return TOO_LARGE;
  }
  // Chrome keeps blobs outside the page, and on disk when they are large.
  const parts: Blob[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    onChunk();
    size += chunk.length;
    if (size > MAX_FILE_MB * 2 ** 20) return TOO_LARGE;
    parts.push(new Blob([chunk]));
  }
  // With any other type, Chrome would change the file's extension to match it.
  const file = new Blob(parts, { type: 'application/octet-stream' });
  if (!size) return { reason: 'empty', message: 'The file is empty' };
  return !hasCheckedLength(response.headers) && (await isUnfinishedFile(file)) ? CUT_SHORT : file;
}

const MAX_ERROR_BYTES = 2000;

/** An API may answer with status 200 and a short JSON error in place of the file. */
export async function jsonErrorIn(blob: Blob, mime: string): Promise<Problem | undefined> {
  const text = /json/.test(mime) && blob.size <= MAX_ERROR_BYTES ? await blob.text() : '';
  if (/^\s*\{[^{[]*"(errors?|message|detail)"\s*:/i.test(text))
    return { reason: 'source', message: `Not a file but the answer ${shorten(text, 120)}` };
}
