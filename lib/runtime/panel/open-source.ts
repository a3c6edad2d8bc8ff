import { browser } from 'wxt/browser';
import { messageOf } from '../../core/base/errors';
import type { PageType } from '../../core/recipe/schema';
import { type SourceFormat, sourceFormatOf } from '../../core/recipe/source-format';
import { hostPermissionFor, siteOf } from '../../core/url/sites';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { type ParsedSource, parseDataSource, sniffResponseFormat } from '../../page/formats/source';
import { parsePage } from '../../page/parse/parse-page';
import { UNKNOWN_ENCODING } from '../fetch/send-request';
import { fetchText } from './fetched-copy';

export interface OpenedSource {
  /** Where it ended. */
  url: string;
  source: ParsedSource;
  format: SourceFormat;
  linked?: string;
}

export interface SourceFailure {
  fault: string;
  /** What would mend it. */
  needs?: 'permission' | 'encoding';
  /** It answered, and not with a web page. */
  isData?: boolean;
}

/** An address as a run would read it. A page type with nothing picked takes whatever is there. */
export async function openSource(url: string, page: PageType, login: boolean): Promise<OpenedSource | SourceFailure> {
  const known = page.format ?? (page.fields || page.lists ? sourceFormatOf(page) : undefined);
  const { text, mime, finalUrl, problem, linked } = await fetchText(url, {
    expects: known ?? 'any',
    encoding: page.encoding,
    login,
  });
  if (
    problem?.reason === 'network' &&
    !(await browser.permissions.contains({ origins: [hostPermissionFor(siteOf(url))] }))
  )
    return { fault: `Gleaner needs your permission to read ${siteOf(url)}`, needs: 'permission' };
  if (problem || text === undefined)
    return { fault: problem?.message ?? '', ...(problem === UNKNOWN_ENCODING && { needs: 'encoding', isData: true }) };
  const format = known ?? sniffResponseFormat(text, mime);
  if (format === 'html' && isNestedTooDeep(text)) return { fault: TOO_DEEP.message };
  try {
    return {
      url: finalUrl,
      format,
      linked,
      source: format === 'html' ? parsePage(text) : parseDataSource(text, format),
    };
  } catch (error) {
    return { fault: messageOf(error), isData: true };
  }
}
