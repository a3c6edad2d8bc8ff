import type { PageType } from '../recipe/schema';
import { whileUnchanged } from '../select/memory';
import { select } from '../select/select';
import { baseOf, linkOf } from './link';
import { marksOf } from './marks';
import { nextLink } from './next';
import { readField, ScopeReader } from './scope-reader';
import type { PageValues, ScopeValues } from './values';

/**
 * The one extractor: the preview and every reader call it, so they cannot differ. `opened` has the addresses that
 * links without one have turned out to open.
 */
export function extract(document: Document, page: PageType, url: string, opened?: ScopeReader['opened']): PageValues {
  return whileUnchanged(() => {
    const base = baseOf(document, url);
    const reader = new ScopeReader(base, opened);
    const listed = (page.lists ?? []).map((list) => reader.items(document, list));
    const own = reader.read(document, { ...page, lists: [] });
    const values: ScopeValues = { ...own, lists: listed.map((items) => items.map(([, item]) => item)) };
    const next = nextLink(document, page, url);
    const { skipped, surplus, unlisted } = reader;
    return {
      ...values,
      next: next ? linkOf(next, base) : null,
      total: page.total && readField(select(document, page.total.selector), {}, base),
      marks: listed.length ? marksOf(listed.flat()) : page.next && marksOf([[document.documentElement, values]]),
      skipped,
      ...(surplus.length > 0 && { surplus }),
      ...(unlisted > 0 && { unlisted }),
      lang: document.documentElement.lang,
    };
  });
}
