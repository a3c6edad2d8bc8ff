import { csvRows } from './csv.js';

let made = 0;

/** Imports a recipe for a site's start page, at the fastest pace, and presses Run. Gives the dashboard. */
export async function startRun({ person, server }, { pages, sites, path = '/', crawl }, openDashboard) {
  const start = { urls: [server.url(path)], page: Object.keys(pages)[0] };
  const recipe = { version: 1, name: `Live ${++made}`, start, pages, crawl: { delayMs: 0, sites, ...crawl } };
  const dashboard = await person.import(recipe, openDashboard);
  await dashboard.press('Run');
  return dashboard;
}

/** The run's download, with the recipe's own columns and any error. */
export async function rowsOf(person, screen) {
  const { text } = await person.download(() => screen.press('Download CSV'));
  return csvRows(text).map(({ _url, _scraped_at, _error, ...row }) => (_error ? { ...row, _error } : row));
}

export const windowCount = (person) => person.inWorker(async () => (await chrome.windows.getAll()).length);

/** A site whose matching answers wait until `open` is called. */
export function heldBack(site, isHeld) {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, site: async (url, request) => (isHeld(url) && (await opened)) || site(url, request) };
}
