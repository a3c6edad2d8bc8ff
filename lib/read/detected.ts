import { type Detection, detect } from '../detect/detect';
import { extract } from '../extract/extract';
import type { PageValues } from '../extract/values';
import type { Format } from '../recipe/format';
import type { Source } from '../source/source';
import { offerFor } from '../tree/offer';
import { treesOf } from '../tree/tree';

/** What detection found in a page or a data file, as plain data. */
export type Detected = Pick<Detection, 'page' | 'firstPage'> & { title: string; values: PageValues };

export function detectedIn(source: Source, format: Format, url: string, linked?: string): Detected {
  const { page, firstPage }: Pick<Detection, 'page' | 'firstPage'> =
    format === 'html' ? detect(source as Document, url) : { page: offerFor(treesOf(source), format, { url, linked }) };
  return { page, firstPage, title: titleOf(source), values: extract(source, page, url, { linked }) };
}

/** A page's or a feed's. */
export const titleOf = (source: Source) =>
  source instanceof Document
    ? source.title || (source.querySelector('channel > title, feed > title')?.textContent ?? '')
    : '';
