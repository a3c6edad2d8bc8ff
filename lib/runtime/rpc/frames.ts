import { browser } from 'wxt/browser';

/** Returns the id of the frame at a path of `window.frames` indexes, if Gleaner has access to it. */
export async function findFrameId(tabId: number, path: number[]): Promise<number | undefined> {
  const target = { tabId, allFrames: true };
  const frames = await browser.scripting
    .executeScript({ target, func: framePathOfWindow, injectImmediately: true })
    .catch(() => []);
  return frames.find(({ result }) => String(result) === String(path))?.frameId;
}

/** Installs the shim in a page that loaded without it. There it only tracks the page's activity. */
export async function injectActivityMonitor(tabId: number, frameId: number): Promise<void> {
  const target = { tabId, frameIds: [frameId] };
  await browser.scripting
    .executeScript({ target, files: ['/any-tab.js'], world: 'MAIN', injectImmediately: true })
    .catch(() => {});
}

/**
 * Returns the indexes that lead from the top to this frame. Chrome serialises it, so it can use nothing outside itself.
 */
function framePathOfWindow(): number[] {
  const path: number[] = [];
  for (let at: Window = window; at !== at.parent; at = at.parent) {
    const { parent } = at;
    path.unshift(Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(at));
  }
  return path;
}
