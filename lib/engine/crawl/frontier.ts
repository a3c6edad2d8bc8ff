import { tally, tallyBatch } from '../../core/model/progress';
import { type Batch, outcomeOf, type Problem, type ReadEnd } from '../../core/model/reader';
import type { Progress, StoredBatch, Visit } from '../../core/model/records';
import { EMPTY_PAGE, isEmptyPage, troubleOf } from '../../core/model/troubles';
import type { FoundLink, PageValues } from '../../core/model/values';
import type { Route } from '../../core/recipe/plan';
import { FILE, isPageType } from '../../core/recipe/start';
import { normalise } from '../../core/url/normalise';
import { visitKey } from '../../core/url/visit-key';
import { joinMarks } from '../../page/extract/marks';
import { Chain } from '../rows/chain';
import { MOST_BARREN, printOf } from '../rows/fan';
import { judge } from './judge';
import { KnownVisits } from './known-visits';
import { type Lead, leadsFrom } from './leads';
import { strayed } from './strayed';

export interface FrontierRules {
  run: number;
  routes: Route[];
  refusal(lead: Lead): Problem | undefined;
  /** The limit that a new page is past, given its depth and how many pages are read or queued. */
  limit(depth: number, admitted: number): Problem | undefined;
  shuns(link: FoundLink): unknown;
  /** Whether the links of a visit that is still being read are followed at once. Their order then depends on timing. */
  followsEarly: boolean;
  /** Whether a shorter way to a known page matters. */
  depthCounts: boolean;
  storedVisit(key: string): Promise<Visit | undefined>;
  storedValues(visit: Visit): Promise<PageValues[]>;
}

export interface Changes {
  visits: Visit[];
  batches: StoredBatch[];
}

/** Every visit of a run and its state. It decides which links become visits, and collects what must be committed. */
export class Frontier {
  private readonly known: KnownVisits;
  private readonly changed = new Set<Visit>();
  private readonly unsaved = new Map<string, Batch[]>();
  private readonly chains = new Map<string, Chain>();
  private readonly prints = new Set<number>();
  private readonly queued: Visit[];
  private nextN = 0;
  private files = 0;

  constructor(
    private readonly rules: FrontierRules,
    private readonly progress: Progress,
    stored: Visit[],
  ) {
    this.known = new KnownVisits(rules.storedVisit);
    for (const visit of stored) {
      this.known.add(visit);
      this.known.shelve(visit);
      this.nextN = Math.max(this.nextN, visit.n + 1);
      if (visit.type === FILE) this.files = Math.max(this.files, visit.pageNo);
    }
    for (const visit of stored.filter(({ marks }) => marks).sort((a, b) => a.pageNo - b.pageNo))
      this.chainOf(visit).add(visit.marks);
    this.queued = stored.filter((visit) => visit.state === 'queued').sort((a, b) => a.n - b.n);
  }

  /** Follows leads, and the links of any page already read that they reach in a new way. */
  async follow(leads: Lead[]): Promise<void> {
    for (const lead of leads) {
      const named = visitKey(lead.route.type, lead.url, lead.inputs);
      const key = this.known.glance(named)?.readAs ?? named;
      const { routes = {}, asked } = this.known.glance(key) ?? {};
      const before = routes[lead.route.id];
      const fresh = before === undefined || (this.rules.depthCounts && lead.depth < before);
      if (!fresh && (asked || !lead.asked)) continue;
      const visit = (await this.known.get(key)) ?? this.create(lead.route.type, lead.url, lead);
      this.update(visit, {
        asked: visit.asked || lead.asked,
        routes: { ...visit.routes, [lead.route.id]: Math.min(lead.depth, before ?? lead.depth) },
      });
      if (visit.state === 'skipped') this.admit(visit, lead);
      if (visit.state !== 'read' || !fresh) continue;
      const values = await this.valuesOf(visit);
      for (const more of leadsFrom(visit, values, lead.route, lead.depth, this.rules.shuns)) leads.push(more);
    }
  }

  /** Takes batches of a visit that is still being read. */
  async receive(visit: Visit, batches: Batch[], at: number): Promise<void> {
    if (visit.state !== 'queued') return;
    this.keep(visit, batches, { at });
    if (this.rules.followsEarly)
      await this.follow(
        this.leadsOf(
          visit,
          batches.map((batch) => batch.values),
        ),
      );
  }

  async settle(visit: Visit, read: Batch[], end: ReadEnd, at: number): Promise<void> {
    if (visit.state !== 'queued') return;
    const { status, validators, unchanged } = end;
    const judged = judge(
      visit,
      this.routesOf(visit).map(([route]) => route),
      read,
      end,
    );
    const problem = judged.problem ?? strayed(visit, end.finalUrl, this.rules.routes, (key) => this.known.glance(key));
    const batches = problem ? [] : judged.batches;
    const state = problem ? outcomeOf(problem) : 'read';
    const finalUrl = problem ? undefined : normalise(end.finalUrl);
    const values = [...(visit.batches ? await this.valuesOf(visit) : []), ...batches.map((batch) => batch.values)];
    const empty = !problem && this.routesOf(visit).every(([route]) => isEmptyPage(values, route));
    const trouble = empty ? EMPTY_PAGE : troubleOf(problem);
    this.keep(visit, batches, {
      state,
      problem,
      trouble,
      status,
      validators,
      unchanged,
      finalUrl,
      at,
      reached: problem && end.finalUrl !== visit.url ? end.finalUrl : undefined,
    });
    const last = values.at(-1);
    const [route] = this.routesOf(visit)[0] ?? [];
    if (last?.pager && route?.fansOut) {
      const print = printOf(last);
      const barren =
        print === undefined || this.prints.size === this.prints.add(print).size ? (visit.barren ?? 0) + 1 : 0;
      Object.assign(visit, { barren, ends: barren >= MOST_BARREN ? 'empty' : undefined });
    } else if (last?.marks && !last.ended && route?.hasNext) {
      const marks = joinMarks(values);
      Object.assign(visit, { marks, ends: this.chainOf(visit).add(marks) });
    }
    const leads = this.leadsOf(visit, values);
    await this.follow([...(finalUrl && !visit.inputs ? await this.markMoved(visit, finalUrl) : []), ...leads]);
  }

  /** The visit that a lead ends at. */
  async visitAt(lead: Lead): Promise<Visit> {
    await this.follow([lead]);
    const key = visitKey(lead.route.type, lead.url);
    return (await this.known.get(this.known.glance(key)?.readAs ?? key)) as Visit;
  }

  /** Leaves out every page that is still queued. */
  close(problem: Problem): void {
    for (const visit of this.known.queued)
      this.update(visit, { state: 'skipped', problem, trouble: troubleOf(problem) });
  }

  private keep(visit: Visit, batches: Batch[], change: Partial<Visit>): void {
    this.update(visit, { ...change, batches: visit.batches + batches.length });
    this.unsaved.set(visit.key, [...(this.unsaved.get(visit.key) ?? []), ...batches]);
    for (const { values } of batches) tallyBatch(this.progress, values);
  }

  async valuesOf(visit: Visit): Promise<PageValues[]> {
    const unsaved = this.unsaved.get(visit.key)?.map((batch) => batch.values) ?? [];
    return unsaved.length < visit.batches ? [...(await this.rules.storedValues(visit)), ...unsaved] : unsaved;
  }

  private leadsOf(visit: Visit, values: PageValues[]): Lead[] {
    return this.routesOf(visit).flatMap(([route, depth]) => leadsFrom(visit, values, route, depth, this.rules.shuns));
  }

  routesOf(visit: Visit): [Route, depth: number][] {
    return Object.entries(visit.routes).map(([id, depth]) => [this.rules.routes[Number(id)] as Route, depth]);
  }

  /** What has changed since the last call. It must be stored before the frontier is used again. */
  drain(): Changes {
    const { run } = this.rules;
    const batches = [...this.unsaved].flatMap(([key, found]) =>
      found.map(({ n, values }) => ({ n, values, run, key })),
    );
    const changes = { visits: [...this.changed], batches };
    for (const visit of this.changed) this.known.shelve(visit);
    this.changed.clear();
    this.unsaved.clear();
    return changes;
  }

  /** The visits that have been queued since the last call. */
  takeQueued(): Visit[] {
    return this.queued.splice(0);
  }

  private chainOf({ chain: first, key }: Visit): Chain {
    const chain = this.chains.get(first ?? key) ?? new Chain();
    this.chains.set(first ?? key, chain);
    return chain;
  }

  /** A redirect's target counts as seen. Gives the leads that had reached the target, to be followed here instead. */
  private async markMoved(visit: Visit, finalUrl: string): Promise<Lead[]> {
    const target = (await this.known.get(visitKey(visit.type, finalUrl))) ?? this.create(visit.type, finalUrl, visit);
    if (target.state !== 'queued' && target.state !== 'skipped') return [];
    this.update(target, { state: 'moved', readAs: visit.key, problem: undefined, trouble: undefined });
    return this.routesOf(target).map(([route, depth]) => ({ ...target, route, depth }));
  }

  /** A visit begins as skipped, until it is admitted. */
  private create(
    type: string,
    address: string,
    { pageNo, chain, barren, inputs }: Pick<Visit, 'pageNo' | 'chain' | 'barren' | 'inputs'>,
  ): Visit {
    const [run, key, url] = [this.rules.run, visitKey(type, address, inputs), normalise(address)];
    const visit: Visit = {
      run,
      key,
      type,
      url,
      n: -1,
      pageNo,
      chain,
      ...(barren && { barren }),
      ...(inputs && { inputs }),
      routes: {},
      asked: false,
      state: 'skipped',
      batches: 0,
    };
    this.known.add(visit);
    tally(this.progress, visit, 1);
    return visit;
  }

  private admit(visit: Visit, lead: Lead): void {
    // Files count against no limit.
    const isPage = isPageType(visit.type);
    if (visit.type === FILE) visit.pageNo = ++this.files;
    const problem =
      lead.refusal ?? this.rules.refusal(lead) ?? (isPage ? this.rules.limit(lead.depth, this.nextN) : undefined);
    if (problem) this.update(visit, { state: outcomeOf(problem), problem, trouble: troubleOf(problem) });
    else {
      this.update(visit, { state: 'queued', problem, trouble: undefined, n: isPage ? this.nextN++ : -1 });
      // A sitemap is read by whoever asks for it.
      if (isPage || visit.type === FILE) this.queued.push(visit);
    }
  }

  private update(visit: Visit, change: Partial<Visit>): void {
    tally(this.progress, visit, -1);
    Object.assign(visit, change);
    tally(this.progress, visit, 1);
    this.changed.add(visit);
  }
}
