import { browser } from 'wxt/browser';
import { ownFramePath } from './page/frames';

/** The frame at these places, if Gleaner is allowed into it. */
export async function frameAt(tabId: number, path: number[]): Promise<number | undefined> {
  const target = { tabId, allFrames: true };
  const frames = await browser.scripting
    .executeScript({ target, func: ownFramePath, injectImmediately: true })
    .catch(() => []);
  return frames.find(({ result }) => String(result) === String(path))?.frameId;
}
