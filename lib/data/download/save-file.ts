import { type Browser, browser } from 'wxt/browser';

const POLL_MS = 200;

/** Resolves with the download's id once the file is written, so that its blob can be released. */
export async function saveFile(
  url: string,
  filename: string,
  how?: Partial<Browser.downloads.DownloadOptions>,
): Promise<number> {
  const id = await browser.downloads.download({ ...how, url, filename });
  for (let waitMs = 10; ; waitMs = Math.min(2 * waitMs, POLL_MS)) {
    const [item] = await browser.downloads.search({ id });
    if (item?.error === 'USER_CANCELED') throw new Error('The download was cancelled.');
    if (item?.state === 'interrupted') throw new Error(`Chrome could not save the file (${item.error}).`);
    if (item?.state !== 'in_progress') return id;
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}

export async function saveBlob(blob: Blob, filename: string): Promise<void> {
  const url = URL.createObjectURL(blob);
  await saveFile(url, filename).finally(() => URL.revokeObjectURL(url));
}
