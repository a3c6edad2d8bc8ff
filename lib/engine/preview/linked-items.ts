import { sample } from '../../core/base/collections';
import type { Recipe } from '../../core/recipe/schema';
import { normaliseAddress, visitKey } from '../../core/url/address';
import { refusalOfAction } from '../crawl/link-refusal';
import type { PreviewPage } from './preview';
import { type Samples, sampleLinks } from './samples';

/** This many items' pages are compared, including the one that the person is on. */
const SAMPLED_ITEMS = 4;

/** An item of a sampled list, with the address of its own page. */
export interface LinkedItem {
  url: string;
  /** The cells that the list gives the item, by column. */
  row: Record<string, string>;
}

/** Returns the items that lead to a page type, in the list's order. Links that look like actions are left out, even if allowed. */
export function linkedItems(recipe: Recipe, samples: Samples, type: string): LinkedItem[] {
  const links = sampleLinks(recipe, samples).filter(
    (link) => link.type === type && !link.isNext && !refusalOfAction(link, []),
  );
  return [...Map.groupBy(links, ({ url }) => normaliseAddress(url)).values()].flatMap(([link]) =>
    link ? { url: link.url, row: link.row ?? {} } : [],
  );
}

/** Returns the place of the item whose page is at `url`, perhaps after a redirect, or -1. */
export const indexOfItem = (items: LinkedItem[], samples: Samples, { type, url }: PreviewPage) =>
  items.findIndex(
    (item) => normaliseAddress(samples.get(visitKey(type, item.url))?.url ?? item.url) === normaliseAddress(url),
  );

/**
 * Returns the items to compare with the one at `index`. They are spread over the list, whose first items are often
 * pinned or new, and unlike the rest.
 */
export function itemsToCompare(items: LinkedItem[], index: number, origin: string): LinkedItem[] {
  const own = items.filter(({ url }) => new URL(url).origin === origin);
  return sample(own, SAMPLED_ITEMS).filter((item) => item !== items[index]);
}
