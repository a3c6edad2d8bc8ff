import { SourceFault } from '../../core/base/source-fault';
import { type Extraction, valuesIn } from '../../core/model/content';
import type { PageValues, ScopeValues } from '../../core/model/values';
import type { PageType } from '../../core/recipe/schema';
import { whileUnchanged } from '../dom/memory';
import type { Source } from '../formats/source';
import { matchesOf } from '../values/match';
import { furtherPage } from './doubts';
import { checkExpected } from './expected';
import { marksOf } from './marks';
import { nextAddress, pagerOf } from './next-address';
import { readField, ScopeReader } from './scope-reader';

interface Known {
  /** The addresses that links without one have turned out to open. */
  opened?: ScopeReader['opened'];
  /** The address that the answer's Link header calls next. */
  linked?: string;
}

/** The one extractor: the preview and every reader call it, so they cannot differ. */
export function extractContent(
  source: Source,
  page: PageType,
  url: string,
  { opened, linked }: Known = {},
): Extraction {
  try {
    const reader = () => new ScopeReader(source, url, opened);
    return { kind: 'values', values: whileUnchanged(() => readPage(source, page, reader(), linked)) };
  } catch (error) {
    if (error instanceof SourceFault) return { kind: 'error', message: error.message };
    throw error;
  }
}

/** For callers to which data that does not fit the page type is the same as no values. */
export const extract = (...args: Parameters<typeof extractContent>): PageValues => valuesIn(extractContent(...args));

function readPage(source: Source, page: PageType, reader: ScopeReader, linked?: string): PageValues {
  const listed = (page.lists ?? []).map((list) => reader.items(source, list));
  const items = listed.flat();
  const inItems = reader.skipped;
  const own = reader.read(source, { ...page, lists: [] });
  const values: ScopeValues = { ...own, lists: listed.map((each) => each.map(([, item]) => item)) };
  const exhausted = checkExpected(source, page, values, inItems);
  const root = source instanceof Document ? source.documentElement : source;
  const goesOn = items.length > 0 && !page.next && source instanceof Document && furtherPage(source, reader.url);
  const { skipped, surplus, unlisted } = reader;
  const next = nextAddress(source, page, reader, linked);
  return {
    ...values,
    next,
    ...pagerOf(source, page, reader.url),
    ...(Object.keys(reader.actions).length > 0 && { actions: reader.actions }),
    total: page.total && readField(matchesOf(source, page.total.selector), {}, reader.base),
    marks: listed.length ? marksOf(items) : page.next && marksOf([[root, values]]),
    skipped,
    ...(surplus.length > 0 && { surplus }),
    ...(unlisted > 0 && { unlisted }),
    ...(goesOn && { goesOn }),
    ...((exhausted || (page.next?.param && !items.length)) && { exhausted: true }),
    lang: (root instanceof Element && (root.getAttribute('lang') ?? root.getAttribute('xml:lang'))) || '',
  };
}
