import { browser } from 'wxt/browser';

/** Chrome opens the panel only within the person's click, so nothing may be awaited first. */
export async function openBuilder(tabId: number, recipeId?: number): Promise<void> {
  const path = `sidepanel.html?tab=${tabId}${recipeId === undefined ? '' : `&recipe=${recipeId}`}`;
  await Promise.all([browser.sidePanel.setOptions({ tabId, path, enabled: true }), browser.sidePanel.open({ tabId })]);
}

export async function openBuilderInNewTab(recipeId: number): Promise<void> {
  const tab = await browser.tabs.create({ url: 'about:blank' });
  await openBuilder(tab.id as number, recipeId);
}

/** The tree view of one of a recipe's page types. */
export const dataHash = (recipeId: number, type: string) => `#recipe=${recipeId}&data=${encodeURIComponent(type)}`;

export function dashboardHash(recipeId: number, runId?: number, tab?: string): string {
  return `#recipe=${recipeId}${runId === undefined ? '' : `&run=${runId}`}${tab ? `&tab=${tab}` : ''}`;
}

/** Goes to the dashboard that is open, if there is one. */
export async function openDashboard(hash = ''): Promise<void> {
  const url = browser.runtime.getURL('/dashboard.html');
  const tabs = await browser.runtime.getContexts({ contextTypes: ['TAB'] });
  const open = tabs.find(({ documentUrl }) => documentUrl?.startsWith(url));
  if (!open) await browser.tabs.create({ url: url + hash });
  else {
    await Promise.all([
      browser.tabs.update(open.tabId, { active: true, ...(hash && { url: url + hash }) }),
      browser.windows.update(open.windowId, { focused: true }),
    ]);
  }
}
