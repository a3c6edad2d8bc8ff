import type { DetectedPage } from '../../core/model/reader';
import type { SourceFormat } from '../../core/recipe/source-format';
import { buildDataTrees } from '../data-tree/build-trees';
import { startAddressFor } from '../data-tree/data-paging';
import { detectDataTable } from '../data-tree/detect-data';
import { type Detection, detect } from '../detect/detect';
import { extract } from '../extract/extract';
import type { ParsedSource } from '../formats/source';

export function detectAndExtract(
  source: ParsedSource,
  format: SourceFormat,
  url: string,
  linkHeaderUrl?: string,
): DetectedPage {
  const trees = format === 'html' ? [] : buildDataTrees(source);
  const { page, firstPage }: Pick<Detection, 'page' | 'firstPage'> =
    format === 'html'
      ? detect(source as Document, url)
      : { page: detectDataTable(trees, format, { url, linkHeaderUrl }) };
  const startUrl = startAddressFor(page, trees, url);
  return {
    page,
    firstPage,
    ...(startUrl !== url && { startUrl }),
    title: sourceTitleOf(source),
    values: extract(source, page, startUrl, { linkHeaderUrl }),
  };
}

/** Returns the title of a page or a feed. */
export const sourceTitleOf = (source: ParsedSource) =>
  source instanceof Document
    ? source.title || (source.querySelector('channel > title, feed > title')?.textContent ?? '')
    : '';
