import { maxBy } from '../../core/base/collections';
import type { SavedRecipe } from '../../core/model/records';
import type { ScopeValues } from '../../core/model/values';
import type { Scope } from '../../core/recipe/schema';
import { readsData } from '../../core/recipe/source-format';
import { firstStartPageOf } from '../../core/recipe/start';
import { extract } from '../../page/extract/extract';
import { addressPattern } from '../crawl/address-patterns';

/** A heading and a picture are on any page, so an unfamiliar address needs most of a page type's values. */
const MIN_SHARE_FILLED = 0.7;

/** Returns the page type that a page belongs to, judged by its values and its address. */
export function matchPageType(
  { recipe, examples = {} }: Pick<SavedRecipe, 'recipe' | 'examples'>,
  document: Document,
  url: string,
): string | undefined {
  const read = Object.entries(recipe.pages)
    .filter(([, page]) => !readsData(page))
    .map(([type, page]) => ({ type, page, values: extract(document, page, url) }));
  // A product's page often has a list of related ones, whose links show what a product's address looks like.
  const known = [
    ...read.flatMap(({ page, values }) => linksOf(page, values)),
    ...Object.entries(examples),
    [recipe.start.page, firstStartPageOf(recipe)] as const,
  ];
  const pattern = addressPattern(url);
  const candidates = read.flatMap(({ type, page, values }) => {
    const parts = filledParts(page, [values]);
    const share = parts.filter(Boolean).length / (parts.length || 1);
    const isFamiliar = known.some(([to, address]) => to === type && address && addressPattern(address) === pattern);
    return (isFamiliar ? share > 0 : share >= MIN_SHARE_FILLED) ? { type, score: share + Number(isFamiliar) } : [];
  });
  return maxBy(candidates, ({ score }) => score)?.type;
}

/** Says for each field and link whether any of the scope's instances has it. */
function filledParts({ fields = [], links = [], lists = [] }: Scope, instances: ScopeValues[]): boolean[] {
  return [
    ...fields.map((_, i) => instances.some((each) => String(each.fields[i] ?? '') !== '')),
    ...links.map((_, i) => instances.some((each) => each.links[i]?.length)),
    ...lists.flatMap((list, i) =>
      filledParts(
        list,
        instances.flatMap((each) => each.lists[i] ?? []),
      ),
    ),
  ];
}

/** Returns the page type and the address of each link in a list's items. */
function linksOf({ lists = [] }: Scope, values: ScopeValues): [string, string][] {
  return lists.flatMap(({ links = [] }, i) =>
    (values.lists[i] ?? []).flatMap((item) =>
      links.flatMap(({ to }, n) => (item.links[n] ?? []).map(({ url }): [string, string] => [to, url])),
    ),
  );
}
