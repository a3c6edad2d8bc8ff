import { browser } from 'wxt/browser';

/** The page at which the builder opens, in place of the recipe's first example. */
type BuilderPage = { type: string; url: string };

/** Chrome opens the panel only within the person's click, so nothing may be awaited first. */
export async function openBuilder(tabId: number, recipeId?: number, page?: BuilderPage): Promise<void> {
  const query = { tab: String(tabId), ...(recipeId !== undefined && { recipe: String(recipeId) }), ...page };
  const path = `sidepanel.html?${new URLSearchParams(query)}`;
  await Promise.all([browser.sidePanel.setOptions({ tabId, path, enabled: true }), browser.sidePanel.open({ tabId })]);
}

export async function openBuilderInNewTab(recipeId: number, page?: BuilderPage): Promise<void> {
  // The popup closes as soon as another tab is active, so that comes last.
  const tabId = (await browser.tabs.create({ url: 'about:blank', active: false })).id as number;
  await openBuilder(tabId, recipeId, page);
  await browser.tabs.update(tabId, { active: true });
}

/** Returns the dashboard's hash for the tree view of a page type. */
export const treeViewHash = (recipeId: number, type: string) => `#recipe=${recipeId}&data=${encodeURIComponent(type)}`;

export function dashboardHash(recipeId: number, runId?: number, tab?: string): string {
  return `#recipe=${recipeId}${runId === undefined ? '' : `&run=${runId}`}${tab ? `&tab=${tab}` : ''}`;
}

export const openWelcome = () => openPage('/welcome.html', '');

export const openDashboard = (hash = '') => openPage('/dashboard.html', hash);

/** Opens an extension page, in the tab that already shows it if there is one. */
async function openPage(path: '/welcome.html' | '/dashboard.html', hash: string): Promise<void> {
  const page = browser.runtime.getURL(path);
  const url = page + hash;
  const tabs = await browser.runtime.getContexts({ contextTypes: ['TAB'] });
  const open = tabs.find(({ documentUrl }) => documentUrl?.startsWith(page));
  // Both calls start together, because the popup closes at the first of them.
  if (open) await Promise.all([browser.tabs.update(open.tabId, { active: true, ...(hash && { url }) }), raise(open)]);
  // After a click on a notification, Chrome may be running without a window.
  else await browser.tabs.create({ url }).then(raise, () => browser.windows.create({ url }));
}

const raise = ({ windowId }: { windowId: number }) => browser.windows.update(windowId, { focused: true });

/** Returns the practice shop's frame, if the tab shows it. Nothing can be injected there, so it has its own picker. */
export async function findPracticeFrame(tabId: number) {
  const frames = await browser.runtime.getContexts({ tabIds: [tabId] });
  return frames.find(({ documentUrl }) => documentUrl?.startsWith(browser.runtime.getURL('/practice.html')));
}
