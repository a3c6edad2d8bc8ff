import type { Content } from '../../../../core/model/content';
import type { PageRequest } from '../../../../core/model/read-request';
import type { Problem, ReadEnd, Reader } from '../../../../core/model/reader';
import type { Scope } from '../../../../core/model/scope';
import { loopsOf } from '../../../../core/recipe/live';
import type { PageType } from '../../../../core/recipe/schema';
import { PageFault } from '../../../rpc/page-fault';
import { OwnWindow } from './own-window';
import { readList } from './read-list';
import { Sight } from './sight';
import { Tab, TabClosed } from './tab';
import { LiveVisit } from './visit';
import { Habits } from './waiter';

const NOT_OWN: Problem = {
  reason: 'forbidden',
  message: 'A tab has your login, so it reads only the sites that the recipe names',
};
const CLOSED: Problem = { reason: 'tab', message: 'Your tab was closed before all its rows were read' };

interface Setup {
  run: number;
  scope: Scope;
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
  const window = new OwnWindow(run, origins, tabs);
  const sight = new Sight(waiting);
  const habits = new Map<PageType, Habits>();

  const read: Reader<PageRequest> = async (request, emit, signal, politeness) => {
    const { url, page, inputs = [] } = request;
    if (!scope.isOwn(url)) return { finalUrl: url, problem: NOT_OWN };
    const give = (content: Content) => emit({ n: request.tab?.emitted?.batches ?? 0, content });
    const givenTab = request.visit?.isStart ? startTab : undefined;
    const listed = loopsOf(page)[inputs.length]?.values;
    if (listed && givenTab === undefined) {
      give({ kind: 'choices', choices: [...new Set(listed)] });
      return { finalUrl: url };
    }

    async function readIn(tabId: number): Promise<ReadEnd> {
      signal.throwIfAborted();
      const life = new AbortController();
      const tab = new Tab(tabId, givenTab === undefined, scope, AbortSignal.any([signal, life.signal]));
      if (!habits.has(page)) habits.set(page, new Habits());
      const visit = new LiveVisit(tab, request, politeness, emit, sight, habits.get(page) as Habits);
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
        if (error instanceof PageFault) return { ...error.end, finalUrl: url };
        if (error instanceof TabClosed && !tab.isOwn) return { finalUrl: url, problem: CLOSED };
        throw error;
      } finally {
        life.abort();
      }
    }

    return givenTab === undefined ? window.withTab(readIn) : readIn(givenTab);
  };

  return { read, close: () => window.close() };
}
