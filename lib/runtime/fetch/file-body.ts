import { shorten } from '../../core/base/text';
import type { Problem } from '../../core/model/reader';

const MAX_FILE_MB = 500;
const TOO_LARGE: Problem = { reason: 'too-large', message: `The file is larger than the limit of ${MAX_FILE_MB} MB` };

/** `alive` hears of each piece: a large file may take long, as long as it keeps coming. */
export async function readFileBody(response: Response, alive: () => void): Promise<Blob | Problem> {
  if (Number(response.headers.get('content-length')) > MAX_FILE_MB * 2 ** 20) {
    await response.body?.cancel();
    return TOO_LARGE;
  }
  // Chrome keeps blobs outside the page, and on disk when they are large.
  const parts: Blob[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    alive();
    size += chunk.length;
    if (size > MAX_FILE_MB * 2 ** 20) return TOO_LARGE;
    parts.push(new Blob([chunk]));
  }
  // With any other type, Chrome would change the file's ending to match.
  return size
    ? new Blob(parts, { type: 'application/octet-stream' })
    : { reason: 'source', message: 'The file is empty' };
}

const LONGEST_ERROR = 2000;

/** An API may answer with status 200, and a few words of JSON on why there is no file. */
export async function jsonErrorIn(blob: Blob, mime: string): Promise<Problem | undefined> {
  const text = /json/.test(mime) && blob.size <= LONGEST_ERROR ? await blob.text() : '';
  if (/^\s*\{[^{[]*"(errors?|message|detail)"\s*:/i.test(text))
    return { reason: 'source', message: `Not a file but the answer ${shorten(text, 120)}` };
}
