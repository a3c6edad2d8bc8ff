import { expandAddresses } from '../recipe/ranges';
import type { Recipe } from '../recipe/schema';
import { trialStarts } from './trial';

export function startAddresses(recipe: Recipe, trial: boolean): IteratorObject<string> {
  const all = expandAddresses(recipe.start.urls);
  return trial ? all.take(trialStarts(recipe)) : all;
}
