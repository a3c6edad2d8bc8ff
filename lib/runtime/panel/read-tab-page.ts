import { browser } from 'wxt/browser';
import { parsePage } from '../../page/parse/parse-page';

/** A page that is busy must not hold a screen up. */
const TIMEOUT_MS = 3000;

/** Returns a copy of what a tab shows, unless Gleaner cannot enter it, as for a blank tab or the practice shop. */
export async function readTabPage(tabId: number): Promise<{ document: Document; url: string } | undefined> {
  const injected = browser.scripting.executeScript({
    target: { tabId },
    injectImmediately: true,
    func: () => ({ html: document.documentElement.outerHTML, url: location.href }),
  });
  const late = new Promise<[]>((resolve) => setTimeout(resolve, TIMEOUT_MS, []));
  const [frame] = await Promise.race([injected.catch((): [] => []), late]);
  return frame?.result && { document: parsePage(frame.result.html), url: frame.result.url };
}
