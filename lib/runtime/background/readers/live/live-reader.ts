import type { Clock } from '../../../../core/base/clock';
import type { Content } from '../../../../core/model/content';
import type { PageRequest } from '../../../../core/model/read-request';
import type { Problem, ReadEnd, Reader } from '../../../../core/model/reader';
import type { SiteScope } from '../../../../core/model/site-scope';
import { forEachStepsOf } from '../../../../core/recipe/live';
import type { PageType } from '../../../../core/recipe/schema';
import { VisitError } from '../../../rpc/visit-error';
import { LiveTab } from './live-tab';
import { LiveVisit } from './live-visit';
import { openPage } from './open-page';
import { readList } from './read-list';
import { type LiveBrowser, TabClosedError, type TabPoolOptions } from './tab-driver';
import { TabVisibility } from './tab-visibility';
import { LoadHeuristics } from './waiter';

const OUTSIDE_OWN_SITES: Problem = {
  reason: 'forbidden',
  message: 'A tab has your login, so it reads only the sites that the recipe names',
};
const START_TAB_CLOSED: Problem = { reason: 'tab', message: 'Your tab was closed before all its rows were read' };

interface LiveReaderOptions extends TabPoolOptions {
  scope: SiteScope;
  /** The person's own tab, in which the start page is read as it is. */
  startTab?: number;
  /** Gets the id of a tab that the person must make visible, and undefined when that wait ends. */
  onHiddenTab(tabId?: number): void;
}

/** Returns a reader that reads pages in real tabs. */
export function openLiveReader(
  { scope, startTab, onHiddenTab, ...poolOptions }: LiveReaderOptions,
  browser: LiveBrowser,
  clock: Clock,
) {
  const pool = browser.openPool(poolOptions);
  const visibility = new TabVisibility(onHiddenTab);
  const heuristicsByType = new Map<PageType, LoadHeuristics>();

  const read: Reader<PageRequest> = async (request, emit, runSignal, politeness) => {
    const { url, page, inputs = [] } = request;
    if (!scope.isOwn(url)) return { finalUrl: url, problem: OUTSIDE_OWN_SITES };
    const personsTab = request.visit?.isStart ? startTab : undefined;
    const isOwn = personsTab === undefined;
    // Choices that the recipe lists itself need no tab.
    const listed = forEachStepsOf(page)[inputs.length]?.values;
    if (listed && isOwn) {
      emit({ n: request.tab?.emitted?.batches ?? 0, content: { kind: 'choices', choices: [...new Set(listed)] } });
      return { finalUrl: url };
    }
    const heuristics = heuristicsByType.get(page) ?? new LoadHeuristics();
    heuristicsByType.set(page, heuristics);

    async function readInTab(tabId: number): Promise<ReadEnd> {
      runSignal.throwIfAborted();
      const visitEnded = new AbortController();
      const signal = AbortSignal.any([runSignal, visitEnded.signal]);
      try {
        const tab = new LiveTab({ driver: browser.driveTab(tabId, signal), clock, scope, signal, isOwn });
        return await readPage(new LiveVisit({ tab, request, politeness, emit, visibility, heuristics }));
      } catch (error) {
        if (error instanceof VisitError) return { ...error.end, finalUrl: url };
        if (error instanceof TabClosedError && !isOwn) return { finalUrl: url, problem: START_TAB_CLOSED };
        throw error;
      } finally {
        visitEnded.abort();
      }
    }

    return isOwn ? pool.withTab(readInTab) : readInTab(personsTab);
  };

  return { read, close: () => pool.close() };
}

async function readPage(visit: LiveVisit): Promise<ReadEnd> {
  const { tab, request } = visit;
  visit.emitLast(await contentOf(visit));
  return {
    finalUrl: visit.finalUrl,
    status: tab.navigation.status,
    markup: request.include?.markup ? await tab.query('markup') : undefined,
  };
}

async function contentOf(visit: LiveVisit): Promise<Content> {
  const choices = await openPage(visit);
  if (choices) return { kind: 'choices', choices };
  return visit.tracksItems ? { kind: 'values', values: await readList(visit) } : visit.tab.query('extract');
}
