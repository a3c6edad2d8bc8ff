import type { ReadRequest } from '../../core/model/read-request';
import type { FetchResult } from '../../core/model/reader';
import { setStyleSource } from '../../page/dom/computed-style';
import { doubtAbout } from '../../page/dom/doubts';
import { PageStyles } from '../../page/parse/page-styles';
import { type SheetLoader, StyleSheetCache } from '../../page/parse/style-sheets';
import { parseResponse } from './parse-response';
import type { HttpResponse } from './send-request';

const caches = new Map<number, StyleSheetCache>();

export const forgetStyleSheets = (run: number) => void caches.delete(run);

/** Parses a response, and reads it again if one of its values needed style sheets that the run did not have yet. */
export async function parseWithStyles(
  response: HttpResponse,
  request: ReadRequest,
  run: number,
  load?: SheetLoader,
): Promise<FetchResult> {
  const cache = caches.get(run) ?? new StyleSheetCache();
  caches.set(run, cache);
  let styles: PageStyles | undefined;
  const read = () =>
    parseResponse(response, request, (page) => {
      styles = new PageStyles(page, response.finalUrl, cache, load);
      setStyleSource(page, styles);
    });
  let result = read();
  if (styles?.pending) {
    await styles.pending;
    result = read();
  }
  const doubt = result.doubt ?? (styles && doubtAbout(styles.page));
  return doubt && !result.problem ? { ...result, doubt } : result;
}
