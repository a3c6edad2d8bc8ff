import { shorten } from '../base/text';
import { siteOf } from '../url/sites';
import { escapeRanges } from './ranges';
import type { Field, Recipe } from './schema';

/** This many pages take about eight minutes at the normal pace. */
export const DEFAULT_SITE_PAGES = 1000;

export const ALL_LINKS_SELECTOR = 'a[href], area[href], meta[http-equiv=refresh i]';

function siteJob(
  name: string,
  address: string,
  fields: Field[],
  more: Pick<Recipe, 'filters' | 'unique' | 'crawl' | 'key'>,
): Recipe {
  const url = new URL(address);
  url.username = url.password = '';
  return {
    version: 1,
    name: `${name} ${siteOf(address)}`,
    start: { urls: [escapeRanges(url.href)], page: 'page' },
    pages: { page: { fields, links: [{ selector: ALL_LINKS_SELECTOR, to: 'page', all: true }] } },
    ...more,
    crawl: { maxPages: DEFAULT_SITE_PAGES, login: false, ...more.crawl },
  };
}

const TITLE: Field = { name: 'title', selector: 'head > title' };

export function siteAuditRecipe(url: string): Recipe {
  const fields: Field[] = [
    { name: 'address', read: 'visit:address' },
    { name: 'status', read: 'visit:status', type: 'number' },
    { name: 'final address', read: 'visit:final-address' },
    TITLE,
    { name: 'description', read: 'data:description' },
    { name: 'h1', selector: 'h1', all: true },
    { name: 'canonical', selector: 'link[rel~=canonical i]', read: 'link' },
    { name: 'depth', read: 'visit:depth', type: 'number' },
    { name: 'referring page', read: 'visit:referrer' },
  ];
  return siteJob('Audit of', url, fields, { key: ['address'] });
}

export function findWordRecipe(
  url: string,
  word: string,
  { first, maxPages }: { first: boolean; maxPages: number },
): Recipe {
  return siteJob(
    `“${shorten(word, 30)}” on`,
    url,
    [TITLE, { name: 'snippet', read: `find:${word.replace(/\s+/g, ' ').trim()}` }],
    {
      filters: [{ column: 'snippet', is: 'filled' }],
      crawl: { maxPages, ...(first && { until: 'snippet' }) },
    },
  );
}

export const ARTICLE_FIELDS: Field[] = [
  { name: 'headline', read: 'article:headline' },
  { name: 'author', read: 'article:author' },
  { name: 'date', read: 'article:date', type: 'date' },
  { name: 'text', read: 'article:text' },
];

export function articlesRecipe(url: string): Recipe {
  return siteJob('Articles on', url, ARTICLE_FIELDS, {
    filters: [{ column: 'text', is: 'filled' }],
    unique: ['headline', 'text'],
  });
}
