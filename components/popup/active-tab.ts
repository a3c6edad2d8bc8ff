import { browser } from 'wxt/browser';
import { addressOfLocation } from '../../lib/core/base/practice-address';
import { isWebAddress } from '../../lib/core/url/address';
import { isDataContentType } from '../../lib/page/formats/source';
import { findPracticeFrame } from '../../lib/runtime/rpc/screens';

export interface ActiveTab {
  id: number;
  url: string;
  isData: boolean;
}

/** Chrome keeps every extension out of its store. */
const STORE = /^https:\/\/(chromewebstore\.google\.com|chrome\.google\.com\/webstore)\//;
/** A page that is busy must not hold the popup up. */
const CONTENT_TYPE_TIMEOUT_MS = 400;

const UNREADABLE_REASONS = {
  chrome: 'Chrome keeps extensions out of this page. Go to a website with a list on it.',
  file: 'Gleaner reads websites, not files. For a file of addresses, choose “New” in the dashboard.',
  pdf: 'Gleaner cannot read inside a PDF. Go to the page that lists such documents, to save them all.',
  failed: 'This page did not load, or Chrome keeps extensions out of it. Reload it, or go to another.',
};

/** Returns the tab that the popup is over, or why Gleaner cannot read it. */
export async function inspectActiveTab(): Promise<{ tab?: ActiveTab; unreadableReason?: string }> {
  const [{ id = -1, url = '' } = {}] = await browser.tabs.query({ active: true, currentWindow: true });
  const practice = await findPracticeFrame(id);
  if (practice) return { tab: { id, url: addressOfLocation(practice.documentUrl as string), isData: false } };
  if (!isWebAddress(url) || STORE.test(url))
    return { unreadableReason: url.startsWith('file:') ? UNREADABLE_REASONS.file : UNREADABLE_REASONS.chrome };
  const type = await Promise.race([
    contentType(id),
    new Promise<string>((guess) => setTimeout(guess, CONTENT_TYPE_TIMEOUT_MS, 'text/html')),
  ]);
  if (!type) return { unreadableReason: UNREADABLE_REASONS.failed };
  return type === 'application/pdf'
    ? { unreadableReason: UNREADABLE_REASONS.pdf }
    : { tab: { id, url, isData: isDataContentType(type) } };
}

async function contentType(tabId: number): Promise<string | undefined> {
  const [frame] = await browser.scripting
    .executeScript({ target: { tabId }, injectImmediately: true, func: () => document.contentType })
    .catch(() => []);
  return frame?.result;
}
