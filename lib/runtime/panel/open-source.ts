import { browser } from 'wxt/browser';
import { messageOf } from '../../core/base/errors';
import type { PageType } from '../../core/recipe/schema';
import { type SourceFormat, sourceFormatOf } from '../../core/recipe/source-format';
import { hostPermissionFor, siteOf } from '../../core/url/sites';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { type ParsedSource, parseDataSource, sniffResponseFormat } from '../../page/formats/source';
import { parsePage } from '../../page/parse/parse-page';
import { responsesMatching } from '../../page/site-data/response-pattern';
import { parseResponseText } from '../../page/site-data/response-source';
import { UNKNOWN_ENCODING } from '../fetch/send-request';
import type { DraftReader } from './draft-reader';
import { loadExchanges } from './load-exchanges';

export interface OpenedSource {
  /** The address after any redirect. */
  url: string;
  source: ParsedSource;
  format: SourceFormat;
  /** The address that the Link header calls next. */
  linked?: string;
}

export interface SourceFailure {
  error: string;
  /** What the person could supply to make it work. */
  needs?: 'permission' | 'encoding';
  /** True if the address answered with something other than a web page. */
  isData?: boolean;
}

/** Fetches and parses an address as a run would. A page type with nothing picked takes any format. */
export async function openSource(
  read: DraftReader,
  url: string,
  page: PageType,
): Promise<OpenedSource | SourceFailure> {
  if (page.response) return openResponse(read, url, page);
  const expected = page.format ?? (page.fields || page.lists ? sourceFormatOf(page) : undefined);
  const { text, mime, finalUrl, problem, linked } = await read({
    kind: 'text',
    url,
    format: expected ?? 'any',
    encoding: page.encoding,
    post: page.post,
  });
  const site = siteOf(url);
  if (problem?.reason === 'network' && !(await browser.permissions.contains({ origins: [hostPermissionFor(site)] })))
    return permissionFailure(site);
  if (problem?.message === UNKNOWN_ENCODING.message) return { error: problem.message, needs: 'encoding', isData: true };
  if (problem || text === undefined) return { error: problem?.message ?? '' };
  const format = expected ?? sniffResponseFormat(text, mime);
  if (format === 'html' && isNestedTooDeep(text)) return { error: TOO_DEEP.message };
  try {
    const source = format === 'html' ? parsePage(text) : parseDataSource(text, format);
    return { url: finalUrl, format, linked, source };
  } catch (error) {
    return { error: messageOf(error), isData: true };
  }
}

async function openResponse(read: DraftReader, url: string, page: PageType): Promise<OpenedSource | SourceFailure> {
  const site = siteOf(url);
  if (!(await browser.permissions.contains({ origins: [hostPermissionFor(site)] }))) return permissionFailure(site);
  const { exchanges, finalUrl, problem } = await loadExchanges(read, url, page);
  const [first] = page.response ? responsesMatching(page.response, exchanges, finalUrl) : [];
  if (!first) return { error: problem?.message ?? 'The page did not ask for its data' };
  try {
    return { url: finalUrl, format: sourceFormatOf(page), source: parseResponseText(first.text, page.format) };
  } catch (error) {
    return { error: messageOf(error), isData: true };
  }
}

const permissionFailure = (site: string): SourceFailure => ({
  error: `Gleaner needs your permission to read ${site}`,
  needs: 'permission',
});
