import type { PageType } from '../recipe/schema';
import { whileUnchanged } from '../select/memory';
import type { Source } from '../source/source';
import { SourceFault } from '../source/source-fault';
import { checkExpected } from './expected';
import { marksOf } from './marks';
import { matchesOf } from './match';
import { nextAddress } from './next-address';
import { readField, ScopeReader } from './scope-reader';
import { NO_VALUES, type PageValues, type ScopeValues } from './values';

/**
 * The one extractor: the preview and every reader call it, so they cannot differ. `opened` has the addresses that
 * links without one have turned out to open.
 */
export function extract(source: Source, page: PageType, url: string, opened?: ScopeReader['opened']): PageValues {
  try {
    return whileUnchanged(() => valuesIn(source, page, new ScopeReader(source, url, opened)));
  } catch (error) {
    if (error instanceof SourceFault) return { ...NO_VALUES, fault: error.message };
    throw error;
  }
}

function valuesIn(source: Source, page: PageType, reader: ScopeReader): PageValues {
  const { url, base } = reader;
  const listed = (page.lists ?? []).map((list) => reader.items(source, list));
  const items = listed.flat();
  const inItems = reader.skipped;
  const own = reader.read(source, { ...page, lists: [] });
  const values: ScopeValues = { ...own, lists: listed.map((each) => each.map(([, item]) => item)) };
  const exhausted = checkExpected(source, page, values, inItems);
  const root = source instanceof Document ? source.documentElement : source;
  const { skipped, surplus, unlisted } = reader;
  return {
    ...values,
    next: page.next ? nextAddress(source, page, url, base, reader.matched.get(page.lists?.[0]) ?? 0) : null,
    total: page.total && readField(matchesOf(source, page.total.selector), {}, base),
    marks: listed.length ? marksOf(items) : page.next && marksOf([[root, values]]),
    skipped,
    ...(surplus.length > 0 && { surplus }),
    ...(unlisted > 0 && { unlisted }),
    ...((exhausted || (page.next?.param && !items.length)) && { exhausted: true }),
    lang: (root instanceof Element && (root.getAttribute('lang') ?? root.getAttribute('xml:lang'))) || '',
  };
}
