import type { ReadRequest } from '../../core/model/read-request';
import type { ReadEnd } from '../../core/model/reader';
import type { Recipe } from '../../core/recipe/schema';
import { loadRun } from '../../data/store/runs';
import { openReaders } from './readers';
import { withOffscreen } from './readers/offscreen-document';
import { allowedActionsOf, resolveTransport } from './transport';

/** Runs count up from 1. */
let lastLook = 0;

/** Reads one page outside any run, under a run's policies or else the usual ones. What would pause a run is an error. */
export async function readOnce({ runId, request }: { request: ReadRequest; runId?: number }): Promise<ReadEnd> {
  const bare: Recipe = { version: 1, name: '', start: { urls: [new URL(request.url).origin], page: '' }, pages: {} };
  const { run, recipe = bare } = runId ? await loadRun(runId) : {};
  const way = run && (await resolveTransport(run.recipeId, recipe));
  const allowedActions = run && (await allowedActionsOf(run.recipeId));
  return withOffscreen(async () => {
    const halt = new AbortController();
    const readers = openReaders(--lastLook, recipe, {
      ...way,
      signal: halt.signal,
      skipWalls: true,
      pause: ({ message }) => halt.abort(new Error(message)),
      waiting: (tab) =>
        tab !== undefined && halt.abort(new Error('The page shows its content only in a window that is seen.')),
      log: () => {},
      held: () => {},
    });
    return readers
      .read(request.kind === 'page' ? { ...request, tab: { allowedActions } } : request, () => {}, halt.signal)
      .finally(readers.close);
  });
}
