import { hash } from '../../core/base/hash';
import type { PageValues } from '../../core/model/values';
import { visitKey } from '../../core/url/address';
import type { LoadedPage, PageRef } from './page-loader';

const itemsOf = (values?: PageValues) => (values?.marks?.items.length ? values.marks.items.join() : undefined);

/** True if this is the page that linked here, and it has no items that it did not have then. */
export function repeatsReferrer({ url, values }: LoadedPage, from?: LoadedPage): boolean {
  const given = new Set(url === from?.url ? from.values?.marks?.items : []);
  return given.size > 0 && !!values?.marks?.items.length && values.marks.items.every((mark) => given.has(mark));
}

/**
 * The fingerprint is the same for one page under two addresses, such as a list and its "?page=1". A page without
 * items has none.
 */
export function pageFingerprint(values: PageValues): number | undefined {
  const items = itemsOf(values);
  return items === undefined ? items : hash(items + JSON.stringify(values.fields));
}

/** The pages that a `next` with `all` leads to, breadth first. As with back links, each appears once in a run. */
export class PagerWalks {
  /** Pages that have appeared, and those that will as the target of a link or as a start page. */
  private readonly taken = new Set<string>();

  claim({ type, url }: PageRef): void {
    this.taken.add(visitKey(type, url));
  }

  /** Starts one walk. `from` is the page that led into it, which a pager may lead back to. */
  open(type: string, from?: LoadedPage) {
    const waiting: string[] = [];
    const fingerprints = new Set<number | undefined>();
    let at = 0;
    return {
      /** Queues a page's pager links, and returns whether its rows have been given already. */
      add: (page: LoadedPage): boolean => {
        const { url, values } = page;
        this.claim({ type, url });
        if (!values) return false;
        for (const each of values.pager ?? [])
          if (this.taken.size < this.taken.add(visitKey(type, each)).size) waiting.push(each);
        const fingerprint = pageFingerprint(values);
        if (fingerprint === undefined) return false;
        return (
          fingerprints.size === fingerprints.add(fingerprint).size ||
          itemsOf(values) === itemsOf(from?.values) ||
          repeatsReferrer(page, from)
        );
      },
      next: (): string | undefined => waiting[at++],
    };
  }
}
