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
import { openLiveReader } from './live/live-reader';
import { withOffscreen } from './offscreen-document';

/** Readers learn a site's habits and keep their tabs, so they stay for a while after their last errand. */
const KEPT_MS = 20_000;
/** The command limits how many errands are under way. */
const MOST_TABS = 16;

type Readers = ReturnType<typeof openFor>;
const kept = new Map<string, Readers>();
/** Apart from the ids of runs and looks. */
let lastId = -1e9;

function openFor({ sites, login }: RemoteJob) {
  const [id, scope] = [--lastId, siteScopeOf(sites)];
  const fetched = openFetchedReader(id, scope, login);
  const live = openLiveReader({
    run: id,
    scope,
    origins: sites.map(hostPermissionFor),
    tabs: MOST_TABS,
    waiting: () => {},
  });
  const { promise: idle, resolve: close } = Promise.withResolvers<void>();
  void withOffscreen(() => idle.then(() => Promise.all([fetched.close(), live.close()])));
  return {
    fetched,
    live,
    close,
    users: 0,
    timer: undefined as ReturnType<typeof setTimeout> | undefined,
    pages: new Map<string, PageType>(),
  };
}

/** Reads one page for a run on another machine, and tells it what was there. */
export async function runRemoteJob(errand: RemoteJob): Promise<void> {
  const key = JSON.stringify([errand.sites, errand.login]);
  const readers = kept.get(key) ?? openFor(errand);
  kept.set(key, readers);
  clearTimeout(readers.timer);
  readers.users++;
  const unwanted = new AbortController();
  try {
    await readFor(errand, readers, unwanted);
  } catch (error) {
    if (!unwanted.signal.aborted) throw error;
  } finally {
    if (--readers.users === 0) readers.timer = setTimeout(() => kept.delete(key) && readers.close(), KEPT_MS);
  }
}

async function readFor({ id, request }: RemoteJob, { fetched, live, pages }: Readers, unwanted: AbortController) {
  const { signal } = unwanted;
  const token = crypto.randomUUID();
  async function tell<K extends RemoteCall['kind']>(
    call: { kind: K } & Omit<RemoteCall & { kind: K }, 'id' | 'token'>,
  ) {
    const reply = await cliPageMessages.sendMessage('callRun', { ...call, id, token } as unknown as RemoteCall);
    if (!reply) unwanted.abort();
    signal.throwIfAborted();
    return reply ?? {};
  }
  const { emitted = { batches: 0, itemHashes: [] } } = await tell({ kind: 'begin' });

  const batches: Batch[] = [];
  let told: Promise<unknown> = Promise.resolve();
  const emit = (batch: Batch) => {
    if (!batch.early) return void batches.push(batch);
    noteEmitted(emitted, batch.content);
    told = told.then(() => tell({ kind: 'batch', batch }));
    told.catch(() => {});
  };
  const politeness: Politeness = {
    turn: async () => void (await tell({ kind: 'turn' })),
    refusal: async (url) => (await tell({ kind: 'refusal', url })).problem,
  };
  function readInTab({ page: given, tab, ...rest }: PageRequest) {
    const page = pages.get(JSON.stringify(given)) ?? given;
    pages.set(JSON.stringify(given), page);
    return live.read({ ...rest, page, tab: { ...tab, emitted } }, emit, signal, politeness);
  }
  // Text is robots.txt, whose own redirects no robots.txt can judge.
  const end = await (request.kind === 'page' && isLive(request.page)
    ? readInTab(request)
    : fetched.read(request, emit, signal, request.kind === 'text' ? undefined : politeness));
  await told;
  await tell({ kind: 'end', batches, end });
}
