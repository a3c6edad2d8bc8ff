import { browser } from 'wxt/browser';
import { shorten } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';
import { dashboardHash, openDashboard } from '../rpc/screens';

/** `tab` is the dashboard's tab that a click on the notification opens. */
export type Notify = (run: Run, lines: string[], tab: 'changes' | 'rows') => Promise<void>;

/**
 * A notification's id is the dashboard's hash that it leads to, so a later one for the same run and tab replaces it.
 */
export const notify: Notify = async (run, lines, tab) => {
  await browser.notifications.create(dashboardHash(run.recipeId, run.id, tab), {
    type: 'basic',
    iconUrl: browser.runtime.getURL('/icon/128.png'),
    title: `${verdictOf(run).label}: ${shorten(run.name, 40)}`,
    message: lines.map((line) => shorten(line, 160)).join('\n'),
  });
};

export async function openNotification(hash: string): Promise<void> {
  await openDashboard(hash);
  await browser.notifications.clear(hash);
}
