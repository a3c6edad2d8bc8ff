import { hash } from '../../../lib/core/base/hash';
import { noteEmitted, valuesIn } from '../../../lib/core/model/content';
import { siteScopeOf } from '../../../lib/core/model/site-scope';
import { NO_VALUES } from '../../../lib/core/model/values';
import { openLiveReader } from '../../../lib/runtime/background/readers/live/live-reader';
import { TabClosedError } from '../../../lib/runtime/background/readers/live/tab-driver';
import { fakeClock } from './fake-clock.js';

export const PAGE_URL = 'https://shop.test/list';
export const LIST = { selector: 'li', fields: [{ name: 'name', selector: 'b' }] };
const ROW_HEIGHT = 40;

/**
 * A tab for the live reader, with a scripted page in place of a browser and its agent. A test sets the members of
 * `page`, at once or through `clock.after`, and overrides methods of `agent` to say how the page reacts.
 */
export function fakeTab({ auditsList, siteData } = {}) {
  const clock = fakeClock();
  let lastId = 0;
  const page = {
    url: PAGE_URL,
    isLoading: false,
    isComplete: true,
    isHidden: false,
    emulatesFrames: true,
    pendingRequests: [],
    responses: [],
    /** Each row is an element's id and its one value. */
    rows: [],
    append: (...names) => page.rows.push(...names.map((name) => ({ id: ++lastId, name }))),
    replace(...names) {
      page.rows = [];
      page.append(...names);
    },
    /** Makes the page send a request that ends after `ms`. `then` runs if it succeeds. `body` is its body's summary. */
    request(path, ms, then, status = 200, body = undefined) {
      page.pendingRequests = [...page.pendingRequests, `shop.test${path}`];
      clock.after(ms, () => {
        page.pendingRequests = page.pendingRequests.filter((each) => each !== `shop.test${path}`);
        page.responses = [...page.responses, { url: `https://shop.test${path}`, status, body }];
        if (status < 400) then?.();
      });
    },
  };
  const valuesOf = (rows) => ({
    ...NO_VALUES,
    lists: [rows.map(({ name }) => ({ fields: [name], lists: [], links: [] }))],
  });
  /** The rows at the start of the trial that is under way. */
  let beforeTrial;
  const agent = {
    start: () => ({ url: page.url, emulatesFrames: page.emulatesFrames }),
    snapshot: () => ({
      ...page,
      valuesHash: hash(JSON.stringify(page.rows.map(({ name }) => name))),
      filled: page.rows.length ? 'all' : 'none',
      trialFoundItems: beforeTrial && page.rows.some((row) => !beforeTrial.includes(row)),
      items: page.rows.map(({ id, name }, i) => {
        const valueHash = hash(name);
        return { id, list: 0, valueHash, contentHash: valueHash, firstValueHash: valueHash, y: ROW_HEIGHT * i };
      }),
    }),
    extract: () => ({
      kind: 'values',
      values: { ...valuesOf(page.rows), next: page.next ?? null, evidence: agent.audit().evidence },
    }),
    audit: () => ({ evidence: {} }),
    isOnLaterPage: () => false,
    showsLoader: () => false,
    scrollTrialTo(stop) {
      beforeTrial ??= [...page.rows];
      return agent.scrollList(stop);
    },
    startTabTrial: () => false,
    endTrial() {
      beforeTrial = undefined;
    },
    collectItems: ({ ids }) => ({
      ...valuesOf(page.rows.filter(({ id }) => ids.includes(id))),
      total: page.total,
      next: page.next ?? null,
    }),
    detectBlocker: () => page.blocker,
    findButton: () => undefined,
    valuesOfChoice: () => [],
    scrollList: () => false,
  };
  const ACTIONS = [
    'clickButton',
    'clickInItem',
    'performStep',
    'pressKey',
    'scrollList',
    'scrollMatches',
    'scrollTrialTo',
  ];
  const driver = {
    id: 7,
    navigation: {},
    isClosed: false,
    hasDocument: true,
    loads: 0,
    /** Runs at each load, before the agent is connected. */
    onLoad() {},
    async info() {
      if (driver.isClosed) throw new TabClosedError();
      return { url: page.url, status: 'loading' };
    },
    async load() {
      driver.loads++;
      driver.navigation = { status: 200 };
      driver.onLoad();
    },
    async activate() {},
    async injectActivityMonitor() {},
    async connectAgent() {
      const call = async (method, argument) => {
        if (ACTIONS.includes(method)) page.responses = [];
        return agent[method](argument);
      };
      return driver.hasDocument ? { documentId: 'document', call, close() {} } : undefined;
    },
  };
  const browser = {
    openPool: () => ({ withTab: (work) => work(driver.id), close: async () => {} }),
    driveTab: () => driver,
  };

  /** What the reader has passed to `onHiddenTab`. */
  const hiddenTabs = [];
  const openReader = (startTab) =>
    openLiveReader(
      {
        run: 1,
        origins: [],
        maxTabs: 1,
        scope: siteScopeOf(['shop.test']),
        startTab,
        siteData,
        onHiddenTab: (id) => hiddenTabs.push(id),
      },
      browser,
      clock,
    );
  const [ownTabReader, personsTabReader] = [openReader(), openReader(driver.id)];

  /** Reads the page. `names` are the values of the rows that were emitted, and `ended` says how the list ended. */
  async function read(type, { inPersonsTab, limits, emitted = { batches: 0, itemHashes: [] }, ...options } = {}) {
    const { inputs, politeness, isScrollTrial, url = PAGE_URL, signal = new AbortController().signal } = options;
    const request = {
      kind: 'page',
      url,
      page: type,
      inputs,
      visit: { type: 'list', isStart: true, auditsList },
      tab: { limits, emitted, isScrollTrial, isCheck: isScrollTrial },
    };
    const contents = [];
    const emit = ({ content, early }) => {
      if (early) noteEmitted(emitted, content);
      contents.push(content);
    };
    const startedAt = clock.now();
    const end = await (inPersonsTab ? personsTabReader : ownTabReader).read(request, emit, signal, politeness);
    const values = contents.map(valuesIn);
    return {
      ...end,
      names: values.flatMap(({ lists }) => lists.flat().map(({ fields }) => fields[0])),
      ended: values.at(-1)?.ended,
      next: values.at(-1)?.next,
      first: values[0]?.evidence,
      last: values.at(-1)?.evidence,
      choices: contents.at(-1)?.choices,
      elapsedMs: clock.now() - startedAt,
    };
  }

  return { clock, page, agent, driver, hiddenTabs, read };
}
