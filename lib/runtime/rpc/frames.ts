import { browser } from 'wxt/browser';

/** The frame at these places, if Gleaner is allowed into it. */
export async function findFrameId(tabId: number, path: number[]): Promise<number | undefined> {
  const target = { tabId, allFrames: true };
  const frames = await browser.scripting
    .executeScript({ target, func: framePathOfWindow, injectImmediately: true })
    .catch(() => []);
  return frames.find(({ result }) => String(result) === String(path))?.frameId;
}

/** For a page that has been without Gleaner's script in its own world. It then only watches. */
export async function injectActivityMonitor(tabId: number, frameId: number): Promise<void> {
  const target = { tabId, frameIds: [frameId] };
  await browser.scripting
    .executeScript({ target, files: ['/any-tab.js'], world: 'MAIN', injectImmediately: true })
    .catch(() => {});
}

/** Runs in each frame, on its own: the places that lead from the top to it. */
export function framePathOfWindow(): number[] {
  const path: number[] = [];
  for (let at: Window = window; at !== at.parent; at = at.parent) {
    const { parent } = at;
    path.unshift(Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(at));
  }
  return path;
}
