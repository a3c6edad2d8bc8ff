import type { ReadRequest } from '../../core/model/read-request';
import type { FetchResult } from '../../core/model/reader';
import type { Recipe } from '../../core/recipe/schema';
import { draftPolicyOf } from '../rpc/draft-policy';
import { background } from '../rpc/messages';

/** Reads an address under one recipe's pace, login setting, sites and gateway. */
export type DraftReader = (request: ReadRequest) => Promise<FetchResult>;

/** The only way for a builder to fetch from a site. The background reads the address with a run's readers. */
export function draftReader(recipe: Recipe, recipeId: number | undefined): DraftReader {
  return (request) => background.sendMessage('readForDraft', { request, policy: draftPolicyOf(recipe, recipeId) });
}
