import { type Detection, detect } from '../detect/detect';
import { extract } from '../extract/extract';
import type { PageValues } from '../extract/values';

/** What detection found in a page, as plain data. */
export type Detected = Pick<Detection, 'page' | 'firstPage'> & { title: string; values: PageValues };

export function detectedIn(document: Document, url: string): Detected {
  const { page, firstPage } = detect(document, url);
  return { page, firstPage, title: document.title, values: extract(document, page, url) };
}
