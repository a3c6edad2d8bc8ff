import { isWebAddress, normalise } from '../address/normalise';
import { visitKey } from '../address/visit-key';
import type { Recipe } from '../recipe/schema';
import { typeNamed } from '../recipe/scopes';
import type { Place } from './preview';
import { leadsOf, type Samples } from './samples';
import { followsEveryLink } from './start-changes';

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
