import type { Sample } from '../../engine/preview/samples';
import { isNestedTooDeep } from '../../page/dom/nesting';
import { extract } from '../../page/extract/extract';
import { tabFindsMore } from '../../page/parse/compare-readings';
import { parsePage } from '../../page/parse/parse-page';
import { fetchText } from './fetched-copy';

/** An advert or two may be added by script. */
const MIN_FILLED_SHARE = 0.9;

/** Sets what the person sees against what a fetch gives. Each page is fetched once, however often its columns change. */
export class LiveCheck {
  private copy?: { url: string; login: boolean; document: Promise<Document | 'refused' | undefined> };

  /** Whether only a real tab would give the sample's values. Nothing when the page could not be fetched. */
  async needsTab({ url, page, values, status = 0 }: Sample, login: boolean): Promise<boolean | undefined> {
    // The tab got an error too, so the fetch's says nothing.
    if (status >= 400) return;
    if (this.copy?.url !== url || this.copy.login !== login) this.copy = { url, login, document: copyOf(url, login) };
    const document = await this.copy.document;
    if (!(document instanceof Document)) return document && true;
    return tabFindsMore(page, values, extract(document, page, url), MIN_FILLED_SHARE);
  }
}

async function copyOf(url: string, login: boolean): Promise<Document | 'refused' | undefined> {
  const { text, status } = await fetchText(url, { login });
  if (text !== undefined) return isNestedTooDeep(text) ? 'refused' : parsePage(text);
  // A site that shows a page to its own tab and not to a fetch. A busy one may do so in a minute.
  return status && status < 500 && status !== 429 ? 'refused' : undefined;
}
