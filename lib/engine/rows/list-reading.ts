import { hash } from '../../core/base/hash';
import type { ListEvidence } from '../../core/model/list-evidence';
import type { PagingEnding } from '../../core/model/paging';
import type { ListEnd, PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { type LoadedPage, viewsOf } from './page-loader';
import { RepeatedItems } from './repeated-items';

/** The little that is kept of each page, since a long list's values would fill the memory. */
export interface ListPage {
  url: string;
  /** How many items it has, with repeats. A page type without a list has no count. */
  size?: number;
  /** How many addresses its set of links has, where that stands for a list. */
  links?: number;
  /** What it said when it was opened, and when its paging in the tab had ended. */
  first?: ListEvidence;
  last?: ListEvidence;
  next?: string | null;
  ended?: ListEnd;
  exhausted?: boolean;
  /** True if it only repeats earlier pages. */
  repeats?: boolean;
}

/** One list as a run read it: a chain of `next` pages, or start addresses that are pages of one list. */
export class ListReading {
  readonly pages: ListPage[] = [];
  /** The items that were kept, counted in each way that a site could mean: those of the first list, of all, or the rows in their groups. */
  readonly counts = { first: 0, all: 0, inner: 0 };
  readonly repeats = new RepeatedItems();
  /** The words that the recipe's own `total` found. */
  totalText?: string;
  ending?: PagingEnding;
  /** True if the reading began in a tab that was on a later page. */
  startsLate = false;
  private readonly linkHashes = new Set<number>();

  constructor(
    readonly route: Route,
    readonly isStart: boolean,
  ) {}

  /** Notes a page, and returns its views without the items that the list has had already. */
  add(page: LoadedPage): PageValues[] {
    const { url, values, batches, repeats } = page;
    this.startsLate ||= !!batches[0]?.startsLate;
    const links = this.countsLinks
      ? new Set(
          batches
            .flatMap((batch) => batch.links[this.linkSetIndex] ?? [])
            .map((link) => hash(link.url.replace(/#(?![/!]).*/, ''))),
        )
      : undefined;
    this.pages.push({
      url,
      links: links?.size,
      size: values?.lists[0] && page.views.reduce((sum, { lists }) => sum + lists.flat().length, 0),
      first: batches[0]?.evidence,
      last: batches.at(-1)?.evidence,
      next: values?.next,
      ended: values?.ended,
      exhausted: values?.exhausted,
      repeats,
    });
    if (repeats) return [];
    for (const link of links ?? []) if (this.linkHashes.size < this.linkHashes.add(link).size) this.counts.first++;
    if (values?.total !== undefined) this.totalText ??= String([values.total].flat()[0] ?? '');
    // The pages of a `next` with `all` may be categories, which can share items.
    const kept = this.route.followsEveryNext
      ? batches
      : batches.map((batch) => this.repeats.filter(batch, batches.length === 1));
    const views = kept.every((batch, i) => batch === batches[i]) ? page.views : viewsOf(kept);
    for (const { lists } of views) {
      this.counts.first += lists[0]?.length ?? 0;
      this.counts.all += lists.flat().length;
      for (const item of lists[0] ?? []) this.counts.inner += item.lists[0]?.length ?? 0;
    }
    return views;
  }

  /** True if the page type has no list, and its one set of links stands for the items. */
  get countsLinks(): boolean {
    const { scope, hasBackLink } = this.route;
    return !scope.lists.length && !hasBackLink && scope.links.filter(({ all }) => all).length === 1;
  }

  private get linkSetIndex(): number {
    return this.route.scope.links.findIndex(({ all }) => all);
  }

  /** The pages that gave new items, or that are no list. */
  get filledPages(): ListPage[] {
    return this.pages.filter(({ size, repeats }) => size !== 0 && !repeats);
  }

  /** How many times rows were loaded. */
  get loads(): number {
    return this.filledPages.reduce((sum, { ended }) => sum + (ended?.pages ?? 1), 0);
  }
}
