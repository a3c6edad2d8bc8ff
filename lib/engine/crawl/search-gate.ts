import type { ReadEnd } from '../../core/model/reader';
import type { Search, Visit } from '../../core/model/records';
import { visitKey } from '../../core/url/address';
import { siteOf } from '../../core/url/sites';

type GatedPage = Pick<Visit, 'type' | 'url' | 'inputs' | 'search'>;

/** The session that all of a run's tabs and fetches share on one site. */
class Session {
  /** The waiting searches, by their number of inputs. */
  readonly searches: Visit[][] = [];
  /** The waiting pages that need a search, by its key. */
  readonly dependants = new Map<string, Visit[]>();
  /** The visits that were let through last, and the key of their search. */
  released: Visit[] = [];
  releasedKey = '';
  /** The reads under way, which all belong to the search `readKey`. */
  readonly reads = new Set<Promise<unknown>>();
  readKey = '';
  /** Settles when the session holds that search, with the failure if it could not be made. */
  ready?: Promise<ReadEnd | undefined>;
}

const keyOf = ({ type, url, inputs }: Search) => visitKey(type, url, inputs);

/**
 * A site may keep a search in its session, where the next search replaces it. So the visits of a "for each" take turns,
 * each with the pages that it leads to, until one has shown that its page type needs no session.
 */
export class SearchGate {
  private readonly sessions = new Map<string, Session>();
  private readonly statelessTypes = new Set<string>();

  /** `repeat` makes a search again, for a page that comes after a pause or is tried anew. */
  constructor(
    private readonly searchTypes: Set<string>,
    private readonly repeat: (search: Search) => Promise<ReadEnd>,
  ) {}

  get hasWaiting(): boolean {
    return this.sessions.values().some(({ searches, dependants }) => dependants.size || searches.some((s) => s.length));
  }

  /** Takes the visits that have been queued, and returns all whose turn has come. */
  admit(queued: Visit[]): Visit[] {
    if (!this.searchTypes.size) return queued;
    const free = queued.filter((visit) => !this.hold(visit));
    return free.concat(...this.sessions.values().map((session) => this.release(session)));
  }

  /** Does the read when no other search is being read, and the session holds the page's own. */
  async read<End extends ReadEnd>(page: GatedPage, read: () => Promise<End>): Promise<End | ReadEnd> {
    const search = this.searchOf(page);
    if (!search) return this.noteVerdict(page, await read());
    const [session, key, isSearch] = [this.sessionOf(search), keyOf(search), search === page];
    while (session.reads.size && (isSearch || session.readKey !== key)) await Promise.allSettled(session.reads);
    if (session.readKey !== key) session.ready = undefined;
    session.readKey = key;
    const failureOf = (end: ReadEnd) => {
      if (end.problem) session.ready = undefined;
      return end.problem && end;
    };
    let reading: Promise<End | ReadEnd>;
    if (isSearch) {
      reading = read();
      session.ready = reading.then(failureOf, () => undefined);
    } else {
      session.ready ??= this.repeat(search).then(failureOf);
      reading = session.ready.then<End | ReadEnd>((failure) =>
        failure ? { finalUrl: page.url, problem: failure.problem } : read(),
      );
    }
    session.reads.add(reading);
    return this.noteVerdict(page, await reading.finally(() => session.reads.delete(reading)));
  }

  private noteVerdict<End extends ReadEnd>({ type }: GatedPage, end: End): End {
    if (end.usesSession) this.statelessTypes.delete(type);
    else if (end.usesSession === false) this.statelessTypes.add(type);
    return end;
  }

  private searchOf(page: GatedPage): Search | undefined {
    return this.searchTypes.has(page.type) && !this.statelessTypes.has(page.type) ? page : page.search;
  }

  private sessionOf({ url }: Search): Session {
    const session = this.sessions.get(siteOf(url)) ?? new Session();
    this.sessions.set(siteOf(url), session);
    return session;
  }

  /** Returns false if the visit need not wait. */
  private hold(visit: Visit): boolean {
    const search = this.searchOf(visit);
    if (!search) return false;
    const session = this.sessionOf(search);
    // A visit that is queued again must not wait for itself.
    if (session.releasedKey === keyOf(search)) session.released = session.released.filter((each) => each !== visit);
    const depth = visit.inputs?.length ?? 0;
    const waiting = (search === visit ? session.searches[depth] : session.dependants.get(keyOf(search))) ?? [];
    waiting.push(visit);
    if (search === visit) session.searches[depth] = waiting;
    else session.dependants.set(keyOf(search), waiting);
    return true;
  }

  private release(session: Session): Visit[] {
    const { searches, dependants } = session;
    const isQueued = ({ state }: Visit) => state === 'queued';
    const free = searches.flatMap((waiting) => (waiting[0] && !this.searchOf(waiting[0]) ? waiting.splice(0) : []));
    while (!session.released.findLast(isQueued)) {
      const [key] = dependants.has(session.releasedKey) ? [session.releasedKey] : dependants.keys();
      // A visit with all its inputs goes first, since only it can show that no session is needed.
      const search = key ? undefined : searches.findLast((waiting) => waiting?.length)?.shift();
      session.released = search ? [search] : (dependants.get(key ?? '') ?? []);
      if (!session.released.length) break;
      session.releasedKey = key ?? keyOf(search as Visit);
      dependants.delete(session.releasedKey);
      for (const visit of session.released) free.push(visit);
    }
    return free;
  }
}
