import { isPracticeAddress } from '../../../core/base/practice-address';
import type { MethodChoice, Previews } from '../../../core/model/read-method';
import type { Reader } from '../../../core/model/reader';
import { isLive, mayGoLive } from '../../../core/recipe/live';
import type { PageType } from '../../../core/recipe/schema';
import { type AdaptiveContext, AdaptiveTypeReader } from './adaptive-type-reader';

/** What a run knows about its methods when it starts or goes on. */
export interface MethodOptions extends Pick<AdaptiveContext, 'onChoice'> {
  choices?: Record<string, MethodChoice>;
  /** The page types that a plain fetch has got wrong before. */
  suspectTypes?: string[];
  previews?: Previews;
  /** True if the run has read pages before. */
  isResumed?: boolean;
}

interface AdaptiveReaderOptions
  extends MethodOptions,
    Pick<AdaptiveContext, 'signal' | 'now' | 'canUseTab' | 'gatewayRenders' | 'pauseIfBlocked'> {
  /** The tab that fetches are sent from. It is absent where there can be none. */
  fetchTab?: {
    /** Returns whether the tab can fetch `url`. If it is not open yet, it loads `page`, which has the same origin. */
    open(url: string, page: string): Promise<boolean>;
    close(): Promise<void>;
  };
}

/**
 * Reads each page type that leaves the choice to the run by the cheapest method that gives what a tab shows: a fetch,
 * a fetch from inside a tab of the site, or rendering.
 */
export function adaptiveReader(read: Reader, options: AdaptiveReaderOptions) {
  const { choices = {}, suspectTypes = [], previews = {}, isResumed = false, fetchTab } = options;
  const readers = new Map<PageType, AdaptiveTypeReader | undefined>();
  const allReaders = () => [...readers.values()].filter((reader) => reader !== undefined);
  /** For each origin, a page that the fetching tab can show. */
  const harmlessPages = new Map<string, string>();
  const originOf = (url: string) => url.split('/', 3).join('/');
  const context: AdaptiveContext = {
    ...options,
    read,
    previews,
    onHarmlessPage: (url) => harmlessPages.has(originOf(url)) || harmlessPages.set(originOf(url), url),
    openFetchTab: async (url) => !!(await fetchTab?.open(url, harmlessPages.get(originOf(url)) ?? url)),
    async afterCheck() {
      if (!allReaders().some(({ checks, choice }) => checks || choice.method === 'tab-fetch')) await fetchTab?.close();
    },
  };

  function readerFor(type: string, page: PageType): AdaptiveTypeReader | undefined {
    if (!readers.has(page)) {
      const choice: MethodChoice = (Object.hasOwn(choices, type) && choices[type]) || { method: 'fetch' };
      const history = { isResumed, isSuspect: suspectTypes.includes(type) || !!choice.isSampleDue };
      readers.set(page, mayGoLive(page) ? new AdaptiveTypeReader(context, type, page, choice, history) : undefined);
    }
    return readers.get(page);
  }

  const readAdaptively: Reader = async (request, emit, signal) => {
    if (request.kind !== 'page' || !request.visit || isPracticeAddress(request.url)) return read(request, emit, signal);
    const reader = readerFor(request.visit.type, request.page);
    if (reader) return reader.read(request, emit);
    const end = await read(request, emit, signal);
    return isLive(request.page) ? { method: 'render', ...end } : end;
  };

  return {
    read: readAdaptively,
    /** Checks the last pages of each type, and resolves when all checks have ended. */
    finishChecks: () => Promise.all(allReaders().map((reader) => reader.finish())),
    whenIdle: () => Promise.all(allReaders().map((reader) => reader.whenIdle())),
  };
}
