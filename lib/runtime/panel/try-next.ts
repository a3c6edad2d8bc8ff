import { count } from '../../core/base/text';
import { usesLoginAt } from '../../core/recipe/recipe-sites';
import { singleStartAddress } from '../../core/recipe/start';
import { withParameter } from '../../core/url/address';
import { refusalOfAction } from '../../engine/crawl/link-refusal';
import { extractContent } from '../../page/extract/extract';
import { withStartAddress } from '../../recipe-io/edit/changes';
import { openSource } from './open-source';
import type { TreeBuilder } from './tree-builder';

/** Reads the next page, and says what a run would get of it. */
export async function tryNext(bench: TreeBuilder): Promise<{ says: string; works: boolean }> {
  const [page, values, here, recipe] = [
    bench.page.value,
    bench.values.value,
    bench.here.value,
    bench.draft.recipe.value,
  ];
  if (!values?.next || !here) return { says: 'This answer names no next page.', works: false };
  const seen = new Set(values.marks?.items);
  const fresh = async (url: string) => {
    const refusal = refusalOfAction({ url }, bench.draft.allowedActions.value);
    if (refusal) return refusal.message;
    const opened = await openSource(url, page, usesLoginAt(recipe, url));
    if ('fault' in opened) return opened.fault;
    const content = extractContent(opened.source, page, opened.url);
    return content.kind === 'error'
      ? content.message
      : (content.values.marks?.items ?? []).filter((mark) => !seen.has(mark)).length;
  };
  const { by, param = '' } = page.next ?? {};
  // Some APIs count from 0, and going on with 2 would pass over a page.
  if (
    by === 'page' &&
    singleStartAddress(recipe) &&
    bench.type.value === recipe.start.page &&
    !new URL(here.url).searchParams.has(param)
  ) {
    const one = await fresh(withParameter(here.url, param, 1));
    if (typeof one === 'number' && one > seen.size / 2 && page === bench.page.value) {
      bench.draft.amend(withStartAddress(bench.draft.recipe.value, withParameter(here.url, param, 0)));
      await bench.load();
      return tryNext(bench);
    }
  }
  const found = await fresh(values.next);
  if (typeof found === 'string') return { says: `The next page could not be read. ${found}.`, works: false };
  return found
    ? { says: `The next page has ${count(found, 'new row')}.`, works: true }
    : { says: 'The next page has no new rows. Is the parameter right?', works: false };
}
