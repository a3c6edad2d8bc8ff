import { systemClock } from '../../../core/base/clock';
import { type Batch, noteEmitted } from '../../../core/model/content';
import type { PageRequest } from '../../../core/model/read-request';
import type { Politeness } from '../../../core/model/reader';
import { siteScopeOf } from '../../../core/model/site-scope';
import { isLive } from '../../../core/recipe/live';
import type { PageType } from '../../../core/recipe/schema';
import { hostPermissionFor } from '../../../core/url/sites';
import { cliPageMessages } from '../../rpc/messages';
import type { RemoteCall, RemoteJob } from '../../rpc/remote-protocol';
import { openFetchedReader } from './fetched-reader';
import { chromeTabs } from './live/chrome-tab';
import { openLiveReader } from './live/live-reader';
import { withOffscreen } from './offscreen-document';

/** Readers hold their tabs and what they have learnt about a site, so they stay open this long after their last job. */
const IDLE_TIMEOUT_MS = 20_000;
/** This is only a ceiling, since the command limits how many jobs are under way. */
const MAX_TABS = 16;

type Readers = ReturnType<typeof openReadersFor>;
const readersBySites = new Map<string, Readers>();
/** These ids stay clear of those of runs, which are positive, and of single reads, which count down from -1. */
let lastId = -1e9;

function openReadersFor({ sites, login }: RemoteJob) {
  const [id, scope] = [--lastId, siteScopeOf(sites)];
  const fetched = openFetchedReader(id, scope, login);
  const live = openLiveReader(
    {
      run: id,
      scope,
      origins: sites.map(hostPermissionFor),
      maxTabs: MAX_TABS,
      onHiddenTab: () => {},
    },
    chromeTabs,
    systemClock,
  );
  const { promise: idle, resolve: close } = Promise.withResolvers<void>();
  void withOffscreen(() => idle.then(() => Promise.all([fetched.close(), live.close()])));
  return {
    fetched,
    live,
    close,
    users: 0,
    idleTimer: undefined as ReturnType<typeof setTimeout> | undefined,
    // The live reader keeps its heuristics by the identity of a page type, and each job brings a fresh copy.
    pages: new Map<string, PageType>(),
  };
}

/** Reads one page for a run on another machine, and sends it the result. */
export async function runRemoteJob(job: RemoteJob): Promise<void> {
  const key = JSON.stringify([job.sites, job.login]);
  const readers = readersBySites.get(key) ?? openReadersFor(job);
  readersBySites.set(key, readers);
  clearTimeout(readers.idleTimer);
  readers.users++;
  const cancelled = new AbortController();
  try {
    await readJob(job, readers, cancelled);
  } catch (error) {
    if (!cancelled.signal.aborted) throw error;
  } finally {
    if (--readers.users === 0)
      readers.idleTimer = setTimeout(() => readersBySites.delete(key) && readers.close(), IDLE_TIMEOUT_MS);
  }
}

async function readJob({ id, request }: RemoteJob, { fetched, live, pages }: Readers, cancelled: AbortController) {
  const { signal } = cancelled;
  const token = crypto.randomUUID();
  async function callRun<K extends RemoteCall['kind']>(
    call: { kind: K } & Omit<RemoteCall & { kind: K }, 'id' | 'token'>,
  ) {
    const reply = await cliPageMessages.sendMessage('callRun', { ...call, id, token } as unknown as RemoteCall);
    if (!reply) cancelled.abort();
    signal.throwIfAborted();
    return reply ?? {};
  }
  const { emitted = { batches: 0, itemHashes: [] } } = await callRun({ kind: 'begin' });

  const batches: Batch[] = [];
  let lastBatchSent: Promise<unknown> = Promise.resolve();
  const emit = (batch: Batch) => {
    if (!batch.early) return void batches.push(batch);
    noteEmitted(emitted, batch.content);
    lastBatchSent = lastBatchSent.then(() => callRun({ kind: 'batch', batch }));
    lastBatchSent.catch(() => {});
  };
  const politeness: Politeness = {
    turn: async () => void (await callRun({ kind: 'turn' })),
    refusal: async (url) => (await callRun({ kind: 'refusal', url })).problem,
  };
  function readInTab({ page: copy, tab, ...rest }: PageRequest) {
    const page = pages.get(JSON.stringify(copy)) ?? copy;
    pages.set(JSON.stringify(copy), page);
    return live.read({ ...rest, page, tab: { ...tab, emitted } }, emit, signal, politeness);
  }
  // A text request is for robots.txt, whose own redirects no robots.txt can rule on.
  const end = await (request.kind === 'page' && isLive(request.page)
    ? readInTab(request)
    : fetched.read(request, emit, signal, request.kind === 'text' ? undefined : politeness));
  await lastBatchSent;
  await callRun({ kind: 'end', batches, end });
}
