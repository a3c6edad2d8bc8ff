import { browser } from 'wxt/browser';
import { shorten } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { dashboardHash, openDashboard } from '../rpc/screens';

/** `tab` is the dashboard's tab that a click on the notification opens. */
export type Notify = (run: Run, lines: string[], tab: 'changes' | 'rows') => Promise<void>;

/**
 * A notification's id is the dashboard's hash that it leads to, so a later one for the same run and tab replaces it.
 */
export const notify: Notify = async ({ id, recipeId, name }, lines, tab) => {
  await browser.notifications.create(dashboardHash(recipeId, id, tab), {
    type: 'basic',
    iconUrl: browser.runtime.getURL('/icon/128.png'),
    title: shorten(name, 60),
    message: lines.map((line) => shorten(line, 160)).join('\n'),
  });
};

export async function openNotification(hash: string): Promise<void> {
  await openDashboard(hash);
  await browser.notifications.clear(hash);
}
