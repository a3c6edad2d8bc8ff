import { expandAddresses } from '../recipe/ranges';
import type { Recipe } from '../recipe/schema';
import type { Run } from '../store/records';
import { trialStarts } from './trial';

/** An address, with the values of its "for each" steps so far. */
export interface Start {
  url: string;
  inputs?: string[];
}

export function startsOf(recipe: Recipe, { trial, byHand }: Pick<Run, 'trial' | 'byHand'>): IteratorObject<Start> {
  // Pages added by hand may all have one address, so each has its number as an input.
  if (byHand) return byHand.values().map((url, i) => ({ url, inputs: [String(i)] }));
  const all = expandAddresses(recipe.start.urls).map((url) => ({ url }));
  return trial ? all.take(trialStarts(recipe)) : all;
}
