import type { PageType } from '../../../core/recipe/schema';
import { comparablePages, type SampledPage } from '../../../page/detect/several/sampled-page';
import { parseMarkup } from '../../../page/dom/dom-clobbering';
import { extract } from '../../../page/extract/extract';
import type { OtherPage, OtherPages, OtherSample } from '../../rpc/picker-protocol';
import { currentAddress } from './watch-page';

/** The other pages that the panel has read for the page type, which the page in the tab is compared with. */
export class SampledPages {
  others: (SampledPage & Pick<OtherPage, 'requestedUrl'>)[] = [];
  private row?: Record<string, string>;
  private reported?: string;

  constructor(private readonly view: () => { document: Document }) {}

  get own(): SampledPage {
    return { document: this.view().document, url: currentAddress(), row: this.row };
  }

  set({ pages, row }: OtherPages = { pages: [] }): void {
    const known = new Map(this.others.map((page) => [page.url, page]));
    this.others = pages.map(
      ({ markup, ...page }) => known.get(page.url) ?? { ...page, document: parseMarkup(markup, 'text/html') },
    );
    this.row = row;
    this.reported = undefined;
  }

  /** Returns the other items' values for the preview, unless those of this page type have been returned before. */
  newSamples(page: PageType): OtherSample[] | undefined {
    const state = JSON.stringify(page);
    if (state === this.reported || (!this.others.length && !this.row)) return;
    this.reported = state;
    return comparablePages(this.own, this.others).flatMap((other) => {
      const { document, url, requestedUrl, isNextPage } = other as (typeof this.others)[number];
      return isNextPage ? [] : { url, requestedUrl, page, values: extract(document, page, url) };
    });
  }
}
