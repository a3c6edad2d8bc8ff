import type { Recipe } from '../../core/recipe/schema';
import { typeNamed } from '../../core/recipe/scopes';
import { isWebAddress, normalise } from '../../core/url/normalise';
import { visitKey } from '../../core/url/visit-key';
import type { Place } from '../../engine/preview/preview';
import { leadsOf, type Samples } from '../../engine/preview/samples';
import { followsEveryLink } from '../../recipe-io/edit/start-changes';

/** Whether a page is one that the recipe does not lead to, with none of its items. `example` is where they were picked. */
export function isOffTheList({ type, url }: Place, recipe: Recipe, samples: Samples, example = url): boolean {
  const lists = url ? samples.get(visitKey(type, url))?.values.lists : undefined;
  if (!lists?.length || lists.flat().length || followsEveryLink(recipe) || typeNamed(recipe, type)?.steps) return false;
  const known = [
    example,
    ...(recipe.start.urls?.slice(0, 1) ?? []),
    ...leadsOf(recipe, samples).map((lead) => lead.url),
  ];
  return !known.some((each) => isWebAddress(each) && normalise(each) === normalise(url));
}
