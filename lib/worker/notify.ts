import { browser } from 'wxt/browser';
import type { Run } from '../store/records';
import { shorten } from '../words';

/** Its id is where a click leads, in the dashboard. A recipe's later notice for the same run replaces the earlier. */
export async function notify({ id, recipeId, name }: Run, lines: string[], tab = 'changes'): Promise<void> {
  await browser.notifications.create(`#recipe=${recipeId}&run=${id}&tab=${tab}`, {
    type: 'basic',
    iconUrl: browser.runtime.getURL('/icon/128.png'),
    title: shorten(name, 60),
    message: lines.map((line) => shorten(line, 160)).join('\n'),
  });
}

export async function openNotice(hash: string): Promise<void> {
  const url = browser.runtime.getURL('/dashboard.html') + hash;
  // Chrome may be running without a window.
  const tab = await browser.tabs.create({ url }).catch(() => undefined);
  await (tab ? browser.windows.update(tab.windowId, { focused: true }) : browser.windows.create({ url }));
  await browser.notifications.clear(hash);
}
