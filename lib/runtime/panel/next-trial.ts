// This file takes a page's Next once, by a fetch or by a click in a tab of Gleaner's own.

import { pageValuesIn } from '../../core/model/content';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import type { PageType } from '../../core/recipe/schema';
import { isWebAddress, normaliseAddress } from '../../core/url/address';
import { countNewItems, safeNextAddress } from '../../engine/preview/next-check';
import type { Sample } from '../../engine/preview/samples';
import { extract } from '../../page/extract/extract';
import { selectItems } from '../../page/extract/scope-reader';
import { itemKeyOf } from '../../page/values/item-key';
import { draftReader } from './draft-reader';
import { openSource } from './open-source';
import type { PanelBuilder } from './panel-builder';

export type NextFinding =
  /** `keys` are those of the next page's items, if it was fetched. */
  | { state: 'works'; newRows: number; keys?: number[] }
  | { state: 'failed'; error: string }
  /** With `same-rows`, the link's address gives this page again, so a script must turn the page. */
  | { state: 'trying' | 'same-rows' | 'no-rows' | 'needs-tab' | 'untried' | 'absent' };

/** Compares the fetched next page with a fetched copy of this one, since the tab's rows may have been changed by a script. */
export async function fetchNext(builder: PanelBuilder, { url, page, values }: Sample): Promise<NextFinding> {
  const [list] = page.lists ?? [];
  if (!list || page.steps || page.frame) return { state: 'untried' };
  if (page.next?.by === 'click') return { state: 'needs-tab' };
  if (!values.next || !isWebAddress(values.next) || normaliseAddress(values.next) === normaliseAddress(url))
    return { state: 'absent' };
  const copy = await builder.liveCheck.copyOf(url);
  const first = copy instanceof Document ? extract(copy, page, url) : undefined;
  if (!first?.next || !first.marks?.items.length) return { state: 'needs-tab' };

  const { editor, robots } = builder;
  const next = safeNextAddress(url, first);
  const recipe = builder.shownRecipe.value;
  const read = draftReader(recipe, editor.id.value);
  if (!next || editor.refusalOf(next)) return { state: 'untried' };
  if (crawlSettings(recipe).robots && !(await robots.allows(next, recipe, read))) return { state: 'untried' };

  const opened = await openSource(read, next, page);
  if ('error' in opened) return { state: 'failed', error: opened.error };
  const second = extract(opened.source, page, opened.url);
  const newRows = countNewItems(first, second);
  if (!newRows) return { state: second.marks?.items.length ? 'same-rows' : 'no-rows' };
  return { state: 'works', newRows, keys: selectItems(opened.source as Document, list).map(itemKeyOf) };
}

/** Reads two pages in a window of Gleaner's own. Nothing but Next is clicked there. */
export async function clickNext({ shownRecipe, editor }: PanelBuilder, { url, page }: Sample): Promise<NextFinding> {
  const lists = page.lists?.slice(0, 1).map(({ reveal, links, ...list }) => list);
  const clicked: PageType = { lists, next: { selector: page.next?.selector, by: 'click' } };
  const tab = { limits: { pages: 2 }, allowedActions: editor.allowedActions.value };
  const read = draftReader(shownRecipe.value, editor.id.value);
  const { problem, content, laterContents = [] } = await read({ kind: 'page', url, page: clicked, tab });
  if (problem || !content) return { state: 'failed', error: problem?.message ?? '' };
  const [first, ...later] = pageValuesIn([content, ...laterContents]);
  const known = new Set(first?.marks?.items);
  const newRows = later.flatMap(({ marks }) => marks?.items ?? []).filter((hash) => !known.has(hash)).length;
  return newRows ? { state: 'works', newRows } : { state: 'no-rows' };
}
