import { browser } from 'wxt/browser';

const POLL_MS = 200;

/** Resolves once the file is written, so that its blob can be let go. */
export async function saveFile(url: string, filename: string): Promise<void> {
  const id = await browser.downloads.download({ url, filename });
  for (;;) {
    const [item] = await browser.downloads.search({ id });
    if (item?.error === 'USER_CANCELED') throw new Error('The download was cancelled.');
    if (item?.state === 'interrupted') throw new Error(`Chrome could not save the file (${item.error}).`);
    if (item?.state !== 'in_progress') return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

export async function saveBlob(blob: Blob, filename: string): Promise<void> {
  const url = URL.createObjectURL(blob);
  await saveFile(url, filename).finally(() => URL.revokeObjectURL(url));
}
