import { isPractice } from '../../core/base/practice-address';
import type { PageRequest } from '../../core/model/read-request';
import type { Reader } from '../../core/model/reader';
import type { Run } from '../../core/model/records';
import { scopeOf } from '../../core/model/scope';
import { isLive } from '../../core/recipe/live';
import { crawlSettings, type Recipe } from '../../core/recipe/schema';
import { permissionsFor, sitesOf } from '../../core/recipe/sites-of';
import { Pace } from '../../engine/crawl/pace';
import { politeReader, type RunHooks } from '../../engine/crawl/polite-reader';
import type { CommandWay } from '../rpc/messages';
import { autoReader } from './readers/auto-reader';
import { openFetchedReader } from './readers/fetched-reader';
import { openLiveReader } from './readers/live/live-reader';
import { remoteReader } from './readers/remote-reader';
import { through } from './readers/through';

/** One for all runs and looks, so that two of them do not double a host's load. */
export const pace = new Pace(Date.now);

/** More would only share the same processors. */
const MOST_TABS = 4;

interface Setup extends CommandWay, Omit<RunHooks, 'now'>, Pick<Run, 'skipWalls' | 'lostAt' | 'inTab'> {
  startTab?: number;
  waiting(tabId?: number): void;
  save?(url: string, name: string): Promise<void>;
}

/** The readers of a recipe as one, behind its policies. `id` is that of their run, or below 0 for a look. */
export function openReaders(
  id: number,
  recipe: Recipe,
  { startTab, waiting, save, lostAt, inTab, gateway, hasWorkers, ...hooks }: Setup,
) {
  const settings = crawlSettings(recipe);
  const scope = scopeOf(sitesOf(recipe));
  const fetched = openFetchedReader(
    id,
    scope,
    settings.login,
    save,
    gateway && ((send) => through(gateway, send, hooks)),
  );
  const tabs = Math.min(settings.concurrency, MOST_TABS);
  const live = openLiveReader({ run: id, scope, origins: permissionsFor(recipe), tabs, startTab, waiting });
  const remote = hasWorkers ? remoteReader(sitesOf(recipe), settings.login) : undefined;
  // Files are saved where the run is. A gateway draws a live page itself.
  const needsTab = ({ url, page, visit }: PageRequest) =>
    isLive(page) && !isPractice(url) && (!gateway || (inTab && visit?.isStart));
  const read: Reader = (request, ...rest) => {
    if (remote && request.kind !== 'file') return remote(request, ...rest);
    return request.kind === 'page' && needsTab(request) ? live.read(request, ...rest) : fetched.read(request, ...rest);
  };
  const polite = politeReader({
    ...hooks,
    read,
    usesTabs: !gateway,
    startsInTab: inTab,
    reachedBefore: lostAt,
    pace,
    settings,
    now: Date.now,
  });
  return {
    read: autoReader(polite, (url) => !gateway && settings.login && scope.isOwn(url), hooks.log),
    close: () => Promise.all([fetched.close(), live.close()]),
  };
}
