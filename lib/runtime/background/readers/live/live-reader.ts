import type { Content } from '../../../../core/model/content';
import type { PageRequest } from '../../../../core/model/read-request';
import type { Problem, ReadEnd, Reader } from '../../../../core/model/reader';
import type { SiteScope } from '../../../../core/model/site-scope';
import { forEachStepsOf } from '../../../../core/recipe/live';
import type { PageType } from '../../../../core/recipe/schema';
import { VisitError } from '../../../rpc/visit-error';
import { LiveTab, TabClosedError } from './live-tab';
import { LiveVisit } from './live-visit';
import { readList } from './read-list';
import { RunWindow } from './run-window';
import { TabVisibility } from './tab-visibility';
import { LoadHeuristics } from './waiter';

const NOT_OWN: Problem = {
  reason: 'forbidden',
  message: 'A tab has your login, so it reads only the sites that the recipe names',
};
const CLOSED: Problem = { reason: 'tab', message: 'Your tab was closed before all its rows were read' };

interface Setup {
  run: number;
  scope: SiteScope;
  /** The patterns of the run's sites. */
  origins: string[];
  tabs: number;
  /** The person's tab, in which the start page is read as it is. */
  startTab?: number;
  /** Hears of a tab that the person must bring into sight, and then of none. */
  waiting(tabId?: number): void;
}

/** Reads pages in real tabs. Its window opens with the first of them. */
export function openLiveReader({ run, scope, origins, tabs, startTab, waiting }: Setup) {
  const window = new RunWindow(run, origins, tabs);
  const sight = new TabVisibility(waiting);
  const habits = new Map<PageType, LoadHeuristics>();

  const read: Reader<PageRequest> = async (request, emit, signal, politeness) => {
    const { url, page, inputs = [] } = request;
    if (!scope.isOwn(url)) return { finalUrl: url, problem: NOT_OWN };
    const give = (content: Content) => emit({ n: request.tab?.emitted?.batches ?? 0, content });
    const givenTab = request.visit?.isStart ? startTab : undefined;
    const listed = forEachStepsOf(page)[inputs.length]?.values;
    if (listed && givenTab === undefined) {
      give({ kind: 'choices', choices: [...new Set(listed)] });
      return { finalUrl: url };
    }

    async function readIn(tabId: number): Promise<ReadEnd> {
      signal.throwIfAborted();
      const life = new AbortController();
      const tab = new LiveTab(tabId, givenTab === undefined, scope, AbortSignal.any([signal, life.signal]));
      if (!habits.has(page)) habits.set(page, new LoadHeuristics());
      const visit = new LiveVisit(tab, request, politeness, emit, sight, habits.get(page) as LoadHeuristics);
      try {
        const choices = await visit.open();
        if (choices) give({ kind: 'choices', choices });
        else give(visit.follows ? { kind: 'values', values: await readList(visit) } : await tab.ask('read'));
        return {
          finalUrl: visit.finalUrl,
          status: tab.navigation.status,
          markup: request.include?.markup ? await tab.ask('markup') : undefined,
        };
      } catch (error) {
        if (error instanceof VisitError) return { ...error.end, finalUrl: url };
        if (error instanceof TabClosedError && !tab.isOwn) return { finalUrl: url, problem: CLOSED };
        throw error;
      } finally {
        life.abort();
      }
    }

    return givenTab === undefined ? window.withTab(readIn) : readIn(givenTab);
  };

  return { read, close: () => window.close() };
}
