import { isPracticeAddress } from '../../core/base/practice-address';
import type { PageRequest } from '../../core/model/read-request';
import type { Reader } from '../../core/model/reader';
import type { Run } from '../../core/model/records';
import { siteScopeOf } from '../../core/model/site-scope';
import { crawlSettings } from '../../core/recipe/crawl-settings';
import { isLive } from '../../core/recipe/live';
import { hostPermissionsFor, sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { politeReader, type RunHooks } from '../../engine/crawl/polite-reader';
import { Throttle } from '../../engine/crawl/throttle';
import type { Transport } from '../rpc/messages';
import { autoReader } from './readers/auto-reader';
import { openFetchedReader } from './readers/fetched-reader';
import { followingWithinSite } from './readers/follow-within-site';
import { openLiveReader } from './readers/live/live-reader';
import { remoteReader } from './readers/remote-reader';
import { viaGateway } from './readers/via-gateway';

/** One for all runs and looks, so that two of them do not double a host's load. */
export const pace = new Throttle(Date.now);

/** More would only share the same processors. */
const MOST_TABS = 4;

interface Setup extends Transport, Omit<RunHooks, 'now'>, Pick<Run, 'skipWalls' | 'lostAt' | 'inTab'> {
  startTab?: number;
  maxRetries?: number;
  /** True if Gleaner has no host permission for the site, and at most `activeTab`. */
  lacksHostPermission?: boolean;
  waiting(tabId?: number): void;
  save?(url: string, name: string): Promise<void>;
}

/** The readers of a recipe as one, behind its policies. `id` is that of their run, or below 0 for a look. */
export function openReaders(
  id: number,
  recipe: Recipe,
  { startTab, waiting, save, lostAt, inTab, gateway, hasWorkers, lacksHostPermission, ...hooks }: Setup,
) {
  const settings = crawlSettings(recipe);
  const scope = siteScopeOf(sitesOf(recipe));
  const fetched = openFetchedReader(
    id,
    scope,
    settings.login,
    save,
    gateway ? (send) => viaGateway(gateway, send, hooks) : lacksHostPermission ? followingWithinSite : undefined,
  );
  const tabs = Math.min(settings.concurrency, MOST_TABS);
  const live = openLiveReader({ run: id, scope, origins: hostPermissionsFor(recipe), tabs, startTab, waiting });
  const remote = hasWorkers ? remoteReader(sitesOf(recipe), settings.login) : undefined;
  // Files are saved where the run is. A gateway draws a live page itself.
  const needsTab = ({ url, page, visit }: PageRequest) =>
    isLive(page) && !isPracticeAddress(url) && (!gateway || (inTab && visit?.isStart));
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
