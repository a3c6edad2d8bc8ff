import type { Recipe } from '../../core/recipe/schema';
import { findPageType } from '../../core/recipe/scopes';
import { isWebAddress, normaliseAddress, visitKey } from '../../core/url/address';
import type { PreviewPage } from '../../engine/preview/preview';
import { type Samples, sampleLinks } from '../../engine/preview/samples';
import { followsEveryLink } from '../../recipe-io/edit/start-changes';

/** True if the recipe does not lead to a page and it has none of the list's items. `example` is where those were picked. */
export function isUnrelatedPage({ type, url }: PreviewPage, recipe: Recipe, samples: Samples, example = url): boolean {
  const lists = url ? samples.get(visitKey(type, url))?.values.lists : undefined;
  if (!lists?.length || lists.flat().length || followsEveryLink(recipe) || findPageType(recipe, type)?.steps)
    return false;
  const known = [
    example,
    ...(recipe.start.urls?.slice(0, 1) ?? []),
    ...sampleLinks(recipe, samples).map((link) => link.url),
  ];
  return !known.some((each) => isWebAddress(each) && normaliseAddress(each) === normaliseAddress(url));
}
