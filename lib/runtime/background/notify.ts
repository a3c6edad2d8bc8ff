import { browser } from 'wxt/browser';
import { shorten } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { dashboardHash, openDashboard } from '../rpc/screens';

/** Its id is where a click leads, in the dashboard. A recipe's later notice for the same run replaces the earlier. */
export async function notify({ id, recipeId, name }: Run, lines: string[], tab = 'changes'): Promise<void> {
  await browser.notifications.create(dashboardHash(recipeId, id, tab), {
    type: 'basic',
    iconUrl: browser.runtime.getURL('/icon/128.png'),
    title: shorten(name, 60),
    message: lines.map((line) => shorten(line, 160)).join('\n'),
  });
}

export async function openNotification(hash: string): Promise<void> {
  await openDashboard(hash);
  await browser.notifications.clear(hash);
}
