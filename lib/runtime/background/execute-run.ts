import { browser } from 'wxt/browser';
import { version } from '../../../package.json';
import type { Clock } from '../../core/base/clock';
import { count } from '../../core/base/text';
import { adaptAdvice, HIDDEN_WINDOW_PAUSE, type Pause, pauseForPermission } from '../../core/model/pauses';
import type { Run } from '../../core/model/records';
import { verdictOf } from '../../core/model/verdict';
import { hostPermissionsFor, sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { alertsOf } from '../../data/compare/alerts';
import { listFilesToSave } from '../../data/download/files-to-save';
import { describeMethod } from '../../data/report/describe-method';
import { describeSiteData } from '../../data/report/describe-site-data';
import { db } from '../../data/store/database';
import { requeueOutdatedPages } from '../../data/store/outdated-pages';
import { addMemory, tabTypesOf } from '../../data/store/recipes';
import { addToLog, listRuns, loadRun, runsBefore } from '../../data/store/runs';
import { visitStore } from '../../data/store/visits';
import { crawl } from '../../engine/crawl/crawl';
import { retryDelayMs } from '../../engine/crawl/retry';
import { openReaders, throttle } from './open-readers';
import { matchOffscreen, refreshRows } from './readers/offscreen-document';
import { withRevalidation } from './readers/revalidation';
import { saveFetchedFile } from './run-files';
import type { RunControl } from './runner';
import type { SessionState } from './session-state';
import { allowedActionsOf, resolveTransport, whyNoCookies } from './transport';
import { withPageMemory } from './with-page-memory';

const REFRESH_EVERY_MS = 700;
/**
 * During a run, deriving the rows pauses this many times as long as it took, so a large table costs no larger share.
 */
const REFRESH_IDLE_RATIO = 30;
/** A small table is slow to derive only because the computer is busy, which must not keep its rows from showing. */
const MIN_BYTES_PER_IDLE_MS = 50;

/** Nobody watches a scheduled run, so after this wait for a visible window it pauses, which notifies the person. */
const MAX_SCHEDULED_HIDDEN_MS = 60_000;

interface ExecuteOptions {
  session: SessionState;
  clock: Clock;
  followUp(id: number): Promise<void>;
}

/**
 * Connects the engine to a stored run's readers and storage, and crawls until it is complete or the signal is aborted.
 */
export async function executeRun(
  id: number,
  { signal, pause: pauseRun }: RunControl,
  { session, clock, followUp }: ExecuteOptions,
): Promise<void> {
  const { run, recipe } = await loadRun(id);
  // A server's Retry-After must still hold after the service worker has restarted.
  for (const { waiting } of await listRuns()) if (waiting) throttle.hold(`http://${waiting.host}`, waiting.until);
  const saved = await db.recipes.get(run.recipeId);
  const earlier = await runsBefore(run);
  let hiddenWait: AbortController | undefined;
  const transport = await resolveTransport(run.recipeId, recipe);
  const pause = (cause: Pause) => pauseRun(adaptAdvice(cause, whyNoCookies(recipe, transport, cause.url)));
  const choices = { ...run.methods };
  const siteData = { ...run.siteData };
  /** Ends the crawl, which then starts anew with the pages that must be read again. */
  let outdated = new AbortController();
  const readers = openReaders(id, recipe, {
    ...transport,
    methods: {
      choices,
      suspectTypes: tabTypesOf(saved ?? {}, earlier),
      previews: await session.takePreviews(id),
      isResumed: run.progress.read > 0,
      async onChoice(type, choice, hasOutdatedPages) {
        const isNews = choice.why !== choices[type]?.why || choice.method !== (choices[type]?.method ?? 'fetch');
        choices[type] = choice;
        await db.runs.update(id, { methods: choices });
        if (isNews) await addToLog(id, `${describeMethod(type, choice)} ${choice.url}`);
        if (hasOutdatedPages) outdated.abort();
      },
    },
    siteData: {
      uses: siteData,
      async save(type, hasStopped) {
        await db.runs.update(id, { siteData });
        const use = siteData[type] ?? {};
        if (hasStopped) await addToLog(id, describeSiteData(type, use) ?? '');
        if (hasStopped && use.stopped === 'differed') outdated.abort();
      },
    },
    signal,
    pause,
    inTab: run.inTab,
    lostAt: run.lostAt,
    skipWalls: run.skipWalls,
    startTab: run.inTab ? await session.startTabOf(id) : undefined,
    save: (url, name) => saveFetchedFile(run, url, name),
    onHiddenTab(unseenTab) {
      db.runs.update(id, { unseenTab }).catch(() => {});
      hiddenWait?.abort();
      if (unseenTab === undefined || !run.scheduled) return;
      hiddenWait = new AbortController();
      clock.sleep(MAX_SCHEDULED_HIDDEN_MS, hiddenWait.signal).then(
        () => pause(HIDDEN_WINDOW_PAUSE),
        () => {},
      );
    },
    log: (text) => addToLog(id, text),
    onHold: (url, until) => db.runs.update(id, { waiting: { host: new URL(url).host, until } }).catch(() => {}),
  });
  const { read, learntMemory } = withPageMemory(
    withRevalidation(readers.read, await comparableVisits(earlier[0], recipe)),
    recipe,
    saved?.memory,
  );
  const crawling = new AbortController();
  try {
    await pauseOnLostPermission(recipe, pause, crawling.signal);
    // A failure here recurs in the final refresh below, where it pauses the run.
    keepRowsFresh(id, clock, crawling.signal).catch(() => {});
    const allowedActions = await allowedActionsOf(run.recipeId);
    const crawlOnce = async () => {
      outdated = new AbortController();
      // An action must not happen twice.
      const again =
        run.filesOnly || allowedActions.length ? 0 : await requeueOutdatedPages({ ...run, methods: choices, siteData });
      if (again) await addToLog(id, `Reading ${count(again, 'page')} again, from the last one that was checked.`);
      return crawl({
        run: (await loadRun(id)).run,
        recipe,
        read,
        match: matchOffscreen,
        allowedActions,
        async files() {
          await readers.finishChecks();
          return outdated.signal.aborted ? [] : refreshRows(id).then(() => listFilesToSave(id));
        },
        signal: AbortSignal.any([signal, outdated.signal]),
        pause,
        backOff(url, tries) {
          throttle.slowDown(url);
          return clock.sleep(retryDelayMs(tries), signal);
        },
        store: visitStore(id),
        now: () => clock.now(),
      });
    };
    let isComplete = await crawlOnce();
    while (outdated.signal.aborted && !signal.aborted) isComplete = await crawlOnce();
    if (Object.values(siteData).some(({ pages }) => pages)) await db.runs.update(id, { siteData });
    await refreshRows(id);
    const isCheckCutShort = signal.aborted && Object.values(choices).some(({ isSampleDue }) => isSampleDue);
    if (!isComplete || outdated.signal.aborted || isCheckCutShort) return;
    const state = run.filesOnly ? 'stopped' : 'finished';
    const ended: Run = { ...(await loadRun(id)).run, state };
    const isFullCrawl = state === 'finished' && !run.byHand;
    const alerts = isFullCrawl ? alertsOf(ended, recipe, earlier, saved?.memory) : [];
    const owed = isFullCrawl && !run.trial && !!(await db.watches.get(run.recipeId));
    await addMemory(run.recipeId, learntMemory());
    await addToLog(id, `${verdictOf({ ...ended, alerts }).label}.`);
    await db.runs.update(id, { state, alerts, owed, pause: undefined, filesOnly: undefined });
    if (owed) void followUp(id);
  } finally {
    crawling.abort();
    await readers.close();
  }
}

/**
 * Returns an earlier run's visits, if it read its pages with the same page types, login setting and version of Gleaner.
 */
async function comparableVisits(earlier: Run | undefined, { pages, crawl }: Recipe) {
  const earlierRecipe = earlier?.gleaner === version ? (await loadRun(earlier.id)).recipe : undefined;
  const isAlike =
    earlierRecipe &&
    JSON.stringify([earlierRecipe.pages, earlierRecipe.crawl?.login]) === JSON.stringify([pages, crawl?.login]);
  return isAlike && earlier ? visitStore(earlier.id) : undefined;
}

async function pauseOnLostPermission(
  recipe: Recipe,
  pause: (cause: Pause) => void,
  signal: AbortSignal,
): Promise<void> {
  const check = async () => {
    if (!(await browser.permissions.contains({ origins: hostPermissionsFor(recipe) })))
      pause(pauseForPermission(sitesOf(recipe)));
  };
  browser.permissions.onRemoved.addListener(check);
  signal.addEventListener('abort', () => browser.permissions.onRemoved.removeListener(check));
  await check();
}

async function keepRowsFresh(id: number, clock: Clock, signal: AbortSignal): Promise<void> {
  for (let tookMs = 0; ; ) {
    const bytes = (await db.runs.get(id))?.progress.bytes ?? 0;
    const idleMs = Math.min(REFRESH_IDLE_RATIO * tookMs, bytes / MIN_BYTES_PER_IDLE_MS);
    await clock.sleep(Math.max(REFRESH_EVERY_MS, idleMs), signal);
    const start = clock.now();
    await refreshRows(id);
    tookMs = clock.now() - start;
  }
}
