import { browser } from 'wxt/browser';

/** The practice shop's frame, if the tab shows it. Nothing can be injected there, so it brings its own picker. */
export async function findPracticeFrame(tabId: number) {
  const frames = await browser.runtime.getContexts({ tabIds: [tabId] });
  return frames.find(({ documentUrl }) => documentUrl?.startsWith(browser.runtime.getURL('/practice.html')));
}
