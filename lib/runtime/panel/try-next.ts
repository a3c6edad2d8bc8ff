import { count } from '../../core/base/text';
import { addressWithBody } from '../../core/recipe/post';
import { singleStartAddress } from '../../core/recipe/start';
import { withParameter } from '../../core/url/address';
import { countNewItems } from '../../engine/preview/next-check';
import { extractContent } from '../../page/extract/extract';
import { withStartAddress } from '../../recipe-io/edit/changes';
import type { TreeBuilder } from './tree-builder';

/** Reads the next page, and says what a run would get from it. */
export async function tryNext(builder: TreeBuilder): Promise<{ text: string; works: boolean }> {
  const { editor } = builder;
  const [page, sample] = [editor.page.value, builder.sample.value];
  if (!sample?.values.next) return { text: 'This answer names no next page.', works: false };
  const { values } = sample;

  /** Returns the number of new items at an address, or why it could not be read. */
  async function newItemsAt(url: string): Promise<number | string> {
    const opened = await builder.open(url);
    if ('error' in opened) return opened.error;
    const content = extractContent(opened.source, page, opened.url);
    if (content.kind === 'error') return content.message;
    return countNewItems(values, content.values);
  }

  const { by, param = '' } = page.next ?? {};
  const isOnlyStart = editor.isStartType.value && singleStartAddress(editor.recipe.value);
  // Some APIs count from 0, and going on with 2 would skip a page.
  if (by === 'page' && isOnlyStart && !new URL(addressWithBody(sample.url, page.post)).searchParams.has(param)) {
    const onPageOne = await newItemsAt(withParameter(sample.url, param, 1));
    if (
      typeof onPageOne === 'number' &&
      onPageOne > (values.marks?.items.length ?? 0) / 2 &&
      page === editor.page.value
    ) {
      editor.amend(withStartAddress(editor.recipe.value, withParameter(sample.url, param, 0)));
      await builder.load();
      return tryNext(builder);
    }
  }
  const result = await newItemsAt(sample.values.next);
  if (typeof result === 'string') return { text: `The next page could not be read. ${result}.`, works: false };
  return result
    ? { text: `The next page has ${count(result, 'new row')}.`, works: true }
    : { text: 'The next page has no new rows. Is the parameter right?', works: false };
}
