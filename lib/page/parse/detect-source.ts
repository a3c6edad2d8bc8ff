import type { DetectedPage } from '../../core/model/reader';
import type { SourceFormat } from '../../core/recipe/source-format';
import { buildDataTrees } from '../data-tree/build-trees';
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
  const { page, firstPage }: Pick<Detection, 'page' | 'firstPage'> =
    format === 'html'
      ? detect(source as Document, url)
      : { page: detectDataTable(buildDataTrees(source), format, { url, linkHeaderUrl }) };
  return {
    page,
    firstPage,
    title: sourceTitleOf(source),
    values: extract(source, page, url, { linkHeaderUrl }),
  };
}

/** Returns the title of a page or a feed. */
export const sourceTitleOf = (source: ParsedSource) =>
  source instanceof Document
    ? source.title || (source.querySelector('channel > title, feed > title')?.textContent ?? '')
    : '';
