import { messageOf } from '../../core/base/errors';
import type { ReadRequest } from '../../core/model/read-request';
import type { FetchResult } from '../../core/model/reader';
import type { Recipe } from '../../core/recipe/schema';
import { draftPolicyOf } from '../rpc/draft-policy';
import { background } from '../rpc/messages';

/** Reads an address under one recipe's pace, login setting, sites and gateway. */
export type DraftReader = (request: ReadRequest) => Promise<FetchResult>;

/** The only way for a builder to fetch from a site. The background reads the address with a run's readers. */
export function draftReader(recipe: Recipe, recipeId: number | undefined): DraftReader {
  return (request) =>
    background
      .sendMessage('readForDraft', { request, policy: draftPolicyOf(recipe, recipeId) })
      // The message fails if the background is stopped meanwhile, or if the answer is over Chrome's limit of 64 MiB.
      .catch((error) => ({
        finalUrl: request.url,
        problem: { reason: 'unreachable', message: messageOf(error).replace(/\.$/, '') },
      }));
}
