import type { PageType } from '../../../core/recipe/schema';
import { fieldsIn } from '../../../core/recipe/scopes';
import { comparablePages, type SampledPage } from '../../../page/detect/several/sampled-page';
import { parseMarkup } from '../../../page/dom/dom-clobbering';
import { extract } from '../../../page/extract/extract';
import { holdEdit } from '../../../page/propose/hold-edit';
import type { PageEdit, PickContext } from '../../../page/propose/proposal';
import type { OtherPage, OtherPages, OtherSample } from '../../rpc/picker-protocol';
import { currentAddress } from './watch-page';

/** The other pages that the panel has read for the page type, which the page in the tab is compared with. */
export class SampledPages {
  others: (SampledPage & OtherPage)[] = [];
  private row?: Record<string, string>;
  private reported?: string;
  /** The selectors of the columns that were picked before any other page had come, by name. */
  private readonly unchecked = new Map<string, string | undefined>();

  constructor(private readonly view: () => { document: Document }) {}

  get own(): SampledPage {
    return { document: this.view().document, url: currentAddress(), row: this.row };
  }

  set({ pages, row }: OtherPages = { pages: [] }): void {
    const known = new Map(this.others.map((page) => [page.markup, page]));
    this.others = pages.map(
      (page) => known.get(page.markup) ?? { ...page, document: parseMarkup(page.markup, 'text/html') },
    );
    this.row = row;
    this.reported = undefined;
  }

  /** Returns a pick's edit with selectors that hold on the other pages. */
  hold(edit: PageEdit, context: PickContext): PageEdit {
    const { page, column } = edit;
    const isNew = context.aim.at === 'repick' || !selectorIn(context.page, column);
    if (!column || !isNew) return edit;
    if (!this.others.length) this.unchecked.set(column, selectorIn(page, column));
    return holdEdit(edit, this.own, this.others, context);
  }

  /** Returns the page type with the earlier picks made to hold too. Their names, and their values here, stay. */
  holdEarlierPicks(context: PickContext): PageType {
    let { page } = context;
    for (const [name, selector] of this.others.length ? this.unchecked : []) {
      const repick: PickContext = { ...context, aim: { at: 'repick', name } };
      if (selectorIn(page, name) === selector)
        ({ page } = holdEdit({ page, column: name, message: '' }, this.own, this.others, repick));
      this.unchecked.delete(name);
    }
    return page;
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

const selectorIn = (page: PageType, column?: string) => fieldsIn(page).find(({ name }) => name === column)?.selector;
