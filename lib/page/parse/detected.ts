import type { Detected } from '../../core/model/reader';
import type { Format } from '../../core/recipe/format';
import { offerFor } from '../data-tree/offer';
import { treesOf } from '../data-tree/tree';
import { type Detection, detect } from '../detect/detect';
import { extract } from '../extract/extract';
import type { Source } from '../formats/source';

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
