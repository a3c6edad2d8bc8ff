import { browser } from 'wxt/browser';
import { addressOf } from '../../lib/core/base/practice-address';
import { isWebAddress } from '../../lib/core/url/normalise';
import { isDataType } from '../../lib/page/formats/data-type';
import { practiceFrame } from '../../lib/runtime/panel/practice-frame';

export interface Tab {
  id: number;
  url: string;
  isData: boolean;
}

/** Chrome keeps every extension out of its store. */
const STORE = /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore)\//;
/** A page that is busy must not hold the popup up. */
const PATIENCE_MS = 400;

const CLOSED = {
  chrome: 'Chrome keeps extensions out of this page. Go to a website with a list on it.',
  file: 'Gleaner reads websites, not files. For a file of addresses, choose “New” in the dashboard.',
  pdf: 'Gleaner cannot read inside a PDF. Go to the page that lists such documents, to save them all.',
  failed: 'This page did not load, or Chrome keeps extensions out of it. Reload it, or go to another.',
};

/** The tab that the popup is over, or why Gleaner cannot read it. */
export async function activeTab(): Promise<{ tab?: Tab; closed?: string }> {
  const [{ id = -1, url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
  const practice = await practiceFrame(id);
  if (practice) return { tab: { id, url: addressOf(practice.documentUrl as string), isData: false } };
  if (!isWebAddress(url) || STORE.test(url)) return { closed: url.startsWith('file:') ? CLOSED.file : CLOSED.chrome };
  const type = await Promise.race([
    contentType(id),
    new Promise<string>((guess) => setTimeout(guess, PATIENCE_MS, 'text/html')),
  ]);
  if (!type) return { closed: CLOSED.failed };
  return type === 'application/pdf' ? { closed: CLOSED.pdf } : { tab: { id, url, isData: isDataType(type) } };
}

async function contentType(tabId: number): Promise<string | undefined> {
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId }, injectImmediately: true, func: () => document.contentType })
    .catch(() => []);
  return frame?.result;
}
