import { browser } from 'wxt/browser';
import { messageOf } from '../../core/base/words';
import { type Format, formatOf } from '../../core/recipe/format';
import type { PageType } from '../../core/recipe/schema';
import { permissionFor, siteOf } from '../../core/url/sites';
import { isNestedTooDeep, TOO_DEEP } from '../../page/dom/nesting';
import { formatOfAnswer, openData, type Source } from '../../page/formats/source';
import { parsePage } from '../../page/parse/parse-page';
import { BAD_LETTERS } from '../fetch/download';
import { fetchText } from './fetched-copy';

export interface Opened {
  /** Where it ended. */
  url: string;
  source: Source;
  format: Format;
  linked?: string;
}

export interface Unopened {
  fault: string;
  /** What would mend it. */
  needs?: 'permission' | 'encoding';
  /** It answered, and not with a web page. */
  isData?: boolean;
}

/** An address as a run would read it. A page type with nothing picked takes whatever is there. */
export async function openSource(url: string, page: PageType, login: boolean): Promise<Opened | Unopened> {
  const known = page.format ?? (page.fields || page.lists ? formatOf(page) : undefined);
  const { text, mime, finalUrl, problem, linked } = await fetchText(url, {
    expects: known ?? 'any',
    encoding: page.encoding,
    login,
  });
  if (problem?.reason === 'network' && !(await browser.permissions.contains({ origins: [permissionFor(siteOf(url))] })))
    return { fault: `Gleaner needs your permission to read ${siteOf(url)}`, needs: 'permission' };
  if (problem || text === undefined)
    return { fault: problem?.message ?? '', ...(problem === BAD_LETTERS && { needs: 'encoding', isData: true }) };
  const format = known ?? formatOfAnswer(text, mime);
  if (format === 'html' && isNestedTooDeep(text)) return { fault: TOO_DEEP.message };
  try {
    return { url: finalUrl, format, linked, source: format === 'html' ? parsePage(text) : openData(text, format) };
  } catch (error) {
    return { fault: messageOf(error), isData: true };
  }
}
