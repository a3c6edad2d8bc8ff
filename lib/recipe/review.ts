import { ANY_SITE, isLocal } from '../address/sites';
import { count, listed, shorten } from '../words';
import { isLive } from './live';
import { planOf } from './plan';
import { countAddresses } from './ranges';
import { CRAWL_DEFAULTS, crawlSettings, type PageType, type Recipe } from './schema';
import { columnsOf } from './scopes';
import { sitesOf } from './sites-of';
import { stepWords } from './step-words';

export interface ReviewLine {
  topic: string;
  says: string;
  /** It goes beyond what a picked recipe does by default. */
  unusual?: boolean;
}

/** What a run of someone else's recipe would do, in words. */
export function reviewOf(recipe: Recipe): ReviewLine[] {
  const { concurrency, delayMs, robots, login, maxPages } = crawlSettings(recipe);
  const sites = sitesOf(recipe);
  const named = sites.filter((site) => site !== ANY_SITE);
  const local = named.filter((site) => isLocal(`http://${site}/`));
  const places = named.map((site) => (local.includes(site) ? `${site} (your own computer or network)` : site));
  const { urls = [], sitemap, carry } = recipe.start;
  const more = countAddresses(urls) - 1;
  const wanders = planOf(recipe).routes.some(({ hasBackLink }) => hasBackLink);
  const live = Object.entries(recipe.pages).flatMap(([type, page]) => (isLive(page) ? `“${type}”` : []));
  const actions = Object.entries(recipe.pages).flatMap(([type, page]) =>
    actionsOn(page).map((words) => `On “${type}”: ${words}`),
  );
  const gap = delayMs ? `${delayMs / 1000} s apart` : 'with no pause';
  return [
    {
      topic: 'Sites',
      says: `${listed(places, Infinity)}${named.length < sites.length ? ', and any public site that their links lead to' : ''}.`,
      unusual: named.length < sites.length || local.length > 0,
    },
    {
      topic: 'Starts at',
      says: [
        sitemap
          ? `The pages in the sitemap of ${shorten(sitemap, 200)}`
          : shorten(urls[0] ?? '', 200) + (more ? ` (${count(more + 1, 'address', 'addresses')} in all)` : ''),
        ...(carry ? [`With values for ${listed(carry.columns)}`] : []),
        ...(wanders ? ['From there it follows links to further pages'] : []),
      ].join('\n'),
    },
    { topic: 'Collects', says: listed(columnsOf(recipe), 20) || 'Nothing yet' },
    {
      topic: 'Pace',
      says: `${count(concurrency, 'request')} at a time to each host, ${gap}${maxPages ? `, up to ${count(maxPages, 'page')}` : ''}.`,
      unusual: concurrency > CRAWL_DEFAULTS.concurrency || delayMs < CRAWL_DEFAULTS.delayMs,
    },
    {
      topic: 'robots.txt',
      says: robots ? 'Obeyed.' : 'Ignored: it reads pages that a site asks crawlers to leave alone.',
      unusual: !robots,
    },
    { topic: 'Your login', says: login ? 'Used: it sees these sites as you do when you are signed in.' : 'Not used.' },
    {
      topic: 'Clicks and typing',
      says: actions.join('\n') || 'None. It only opens addresses and reads them.',
      unusual: actions.length > 0,
    },
    ...(live.length
      ? [{ topic: 'In a real tab', says: `Its ${listed(live, Infinity)} pages, where the site’s scripts run.` }]
      : []),
  ];
}

function actionsOn(page: PageType): string[] {
  const inItems = (page.lists ?? []).flatMap(({ reveal, links = [] }) =>
    [reveal ?? [], ...links.map(({ by, selector }) => (by ? selector : []))].flat(),
  );
  return [
    ...(page.steps ?? []).map((step) => stepWords(step, true)),
    ...inItems.map((selector) => `Click ${selector} in each item`),
    ...(page.next?.by === 'click' ? [`Click ${page.next.selector} for more`] : []),
  ];
}
