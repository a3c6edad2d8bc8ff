import { Pace } from '../crawl/pace';
import { politeReader, type RunHooks } from '../crawl/polite-reader';
import { scopeOf } from '../crawl/scope';
import { openLiveReader } from '../live/live-reader';
import { autoReader } from '../read/auto-reader';
import { openFetchedReader } from '../read/fetched-reader';
import { isLive } from '../recipe/live';
import { crawlSettings, type Recipe } from '../recipe/schema';
import { permissionsFor, sitesOf } from '../recipe/sites-of';
import type { Run } from '../store/records';

/** One for all runs and looks, so that two of them do not double a host's load. */
export const pace = new Pace(Date.now);

interface Setup extends Omit<RunHooks, 'now'>, Pick<Run, 'skipWalls' | 'lostAt' | 'inTab'> {
  startTab?: number;
  waiting(tabId?: number): void;
  save?(url: string, name: string): Promise<void>;
}

/** The readers of a recipe as one, behind its policies. `id` is that of their run, or below 0 for a look. */
export function openReaders(id: number, recipe: Recipe, { startTab, waiting, save, lostAt, inTab, ...hooks }: Setup) {
  const settings = crawlSettings(recipe);
  const scope = scopeOf(sitesOf(recipe));
  const fetched = openFetchedReader(id, scope, settings.login, save);
  const { concurrency } = settings;
  const live = openLiveReader({ run: id, scope, origins: permissionsFor(recipe), concurrency, startTab, waiting });
  const polite = politeReader({
    ...hooks,
    read: (request, ...rest) => (isLive(request.page) ? live : fetched).read(request, ...rest),
    readText: fetched.readText,
    startsInTab: inTab,
    reachedBefore: lostAt,
    pace,
    settings,
    now: Date.now,
  });
  return {
    read: autoReader(polite, (url) => settings.login && scope.isOwn(url), hooks.log),
    close: () => Promise.all([fetched.close(), live.close()]),
  };
}
