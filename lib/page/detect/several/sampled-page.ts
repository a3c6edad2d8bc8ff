import { sample, shareOf } from '../../../core/base/collections';
import { type Detection, detect } from '../detect';
import { ownText } from '../signals/content-parts';
import { mainContentParts } from '../single/visible-values';
import { counterpartOf } from './counterparts';

/** One of the pages that a page type is learnt from. */
export interface SampledPage {
  document: Document;
  url: string;
  /** The cells that the item's row has from the list that links to the page, by column. */
  row?: Record<string, string>;
  /** True for a further page of the same list, which has the same title and frame. */
  isNextPage?: boolean;
}

/** Pages of one kind share at least this much of the markup around their texts. */
const MIN_SHARED_PARTS = 0.4;
const MAX_COMPARED_PARTS = 60;

/**
 * Keeps the pages that can be compared with `own`. That leaves out an empty shell, a page of another kind, and a copy,
 * by which every value would seem to be constant.
 */
export function comparablePages(own: SampledPage, others: SampledPage[]): SampledPage[] {
  if (!own.document.body) return [];
  const contentOf = ({ document }: SampledPage) => mainContentParts(document).map(ownText).join('\n');
  const shared = (from: SampledPage, to: SampledPage) =>
    shareOf(sample(mainContentParts(from.document), MAX_COMPARED_PARTS), (part) => counterpartOf(part, to.document));
  return others.filter(
    (other, i) =>
      other.document.body &&
      (other.isNextPage ||
        (Math.max(shared(own, other), shared(other, own)) >= MIN_SHARED_PARTS &&
          ![own, ...others.slice(0, i)].some((each) => each.document.body && contentOf(each) === contentOf(other)))),
  );
}

const detections = new WeakMap<SampledPage, Detection>();

/** Returns what detection finds on a page that does not change. */
export function detectionOf(page: SampledPage, isDetailPage: boolean): Detection {
  const detection = detections.get(page) ?? detect(page.document, page.url, isDetailPage);
  detections.set(page, detection);
  return detection;
}
