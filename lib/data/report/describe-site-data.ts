import { count } from '../../core/base/text';
import type { SiteDataUse } from '../../core/model/site-data-use';

/** Says what a run has read of a page type from the data behind its pages. Returns undefined if that is nothing. */
export function describeSiteData(
  type: string,
  { pages, rows, requests = 0, isPartial, stopped }: SiteDataUse,
): string | undefined {
  if (stopped === 'differed')
    return `The site’s own data stopped agreeing with its “${type}” pages, so the pages themselves were read, from the last one that agreed.`;
  if (stopped)
    return `The request for the site’s own data stopped working, so the “${type}” pages themselves were read.`;
  const way = requests > 1 ? `in ${count(requests, 'request')}` : requests ? 'in one request' : 'from the page itself';
  if (rows) return `Read from the site’s own data: ${isPartial ? '' : 'all '}${count(rows, 'row')} ${way}.`;
  if (pages)
    return `Read from the site’s own data: ${count(pages, `“${type}” page`)}, checked against samples in a tab.`;
}
