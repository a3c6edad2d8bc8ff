import type { Exchange, SentRequest } from '../../../../core/model/exchange';
import type { SiteDataLog, SiteDataUse } from '../../../../core/model/site-data-use';
import type { ScopeValues } from '../../../../core/model/values';
import { clicksItems, readsResponses } from '../../../../core/recipe/live';
import { endpointOf, jsonOf } from '../../../../page/site-data/exchange';
import { matchRecords, type RecordMatch } from '../../../../page/site-data/match-records';
import { leavesOf, valueAt } from '../../../../page/site-data/records';
import { isRepeatableRequest } from '../../../../page/site-data/repeatable';
import { type DataPage, dataPageOf, learnPaging } from '../../../../page/site-data/request-paging';
import { learnRows, type RowModel, textsOfRow } from '../../../../page/site-data/row-model';
import { statedPagingIn } from '../../../../page/site-data/stated-paging';
import type { ReplayAnswer } from '../../../rpc/agent-protocol';
import type { ItemCollector } from './item-collector';
import type { LiveVisit } from './live-visit';
import { mayReplay, throwIfOverloaded, useOf } from './replay';

/** So many rows must agree with their records, from at least two loads, before any is taken from data. */
const MIN_PROVEN_ROWS = 10;
/** The last so many rows tell which response, and which place in it, the page has reached. */
const MATCHED_ROWS = 3;
const MAX_EXAMPLES = 2000;
const MAX_CANDIDATES = 3;

/** The responses that have brought a list so far. */
interface Source {
  keys: string[];
  /** Empty for JSON in the markup. */
  pages: DataPage[];
  /** The number of responses, and their records that the page has not shown yet. */
  responses: number;
  rest: object[];
  model: RowModel;
}

export interface DataEnding {
  why: 'no-more' | 'limit';
  /** The number of loads that the data has spared. */
  pages: number;
  total?: number;
}

/** Takes the rest of a list that is clicked or scrolled through from the data behind it, once its rows have proven how. */
export class DataList {
  private readonly exchanges: Exchange[] = [];
  /** The page must have shown this many rows before the next try. */
  private nextTryAt: number;
  private isOff: boolean;

  /** `total` is the length that the page states. */
  constructor(
    private readonly visit: LiveVisit,
    private readonly collector: ItemCollector,
    private readonly total: number | undefined,
  ) {
    const { page, tab, visit: context } = visit.request;
    const { next, lists = [] } = page;
    this.nextTryAt = Math.max(MIN_PROVEN_ROWS, visit.tab.items.length + 1);
    this.isOff =
      !visit.siteData ||
      !context ||
      !visit.tab.isOwn ||
      !!(tab?.isCheck || tab?.limits?.rowsPerPage || next?.all || next?.anew || next?.skipFirst) ||
      clicksItems(page) ||
      readsResponses(page) ||
      lists.length !== 1 ||
      !!lists[0]?.lists?.length;
  }

  /** Emits the list's remaining rows and returns how it ended, or returns undefined if the page must go on. */
  async readRest(loads: number): Promise<DataEnding | undefined> {
    const { visit, collector } = this;
    const { rows } = collector;
    const { rows: maxRows = Infinity } = visit.request.tab?.limits ?? {};
    if (this.isOff || this.use.stopped || collector.unmatched || rows < this.nextTryAt) return;
    if (rows >= Math.min(maxRows, this.total ?? Infinity)) return;
    // The rows from before an interruption are not at hand, and a trial of another tab goes by the rows that were shown.
    this.isOff = visit.listItems.length !== rows || visit.hasItemWarnings || (await visit.tab.query('isInTabPanel'));
    if (this.isOff) return;
    this.nextTryAt = Math.ceil(1.4 * rows);
    const lastId = this.exchanges.at(-1)?.id ?? 0;
    if (!lastId) this.exchanges.length = 0;
    this.exchanges.push(...(await visit.tab.query('jsonExchanges', lastId)));
    const source = this.findSource();
    if (!source) return;
    const ending = await this.follow(source, loads);
    if (!ending || collector.rows === rows) return;
    if (ending.why === 'limit') return ending;
    const { use } = this;
    use.rows = (use.rows ?? 0) + collector.rows;
    use.requests = (use.requests ?? 0) + source.responses;
    await visit.siteData?.save(this.type);
    return ending;
  }

  private get type(): string {
    return this.visit.request.visit?.type ?? '';
  }

  private get use(): SiteDataUse {
    return useOf(this.visit.siteData as SiteDataLog, this.type);
  }

  /** The rows must be an unbroken run of the records, in their order. So a page that filters or sorts them has none. */
  private findSource(): Source | undefined {
    const { listItems, lang } = this.visit;
    const lastRows = listItems.slice(-MATCHED_ROWS).map(({ values }) => textsOfRow(values));
    for (const match of matchRecords(lastRows, this.exchanges).slice(0, MAX_CANDIDATES)) {
      const responses = this.responsesLike(match);
      const records = responses.flatMap((each) => each.records);
      const at = responses.findIndex(({ exchange }) => exchange === match.exchange);
      const before = responses.slice(0, at).reduce((sum, each) => sum + each.records.length, 0);
      // The first rows may have come with the markup, so the last one's record may have a lower number than its row.
      for (const shownCount of new Set([listItems.length, before + (match.indexes.at(-1) ?? -1) + 1])) {
        if (at < 0 || shownCount < MIN_PROVEN_ROWS || shownCount > Math.min(records.length, listItems.length)) continue;
        const examples = listItems
          .slice(-shownCount)
          .flatMap(({ values, isDerived }, i) => (isDerived ? [] : { values, record: records[i] }))
          .slice(-MAX_EXAMPLES)
          .map(({ values, record }) => ({ values, leaves: leavesOf(record) }));
        const model = learnRows(examples, lang, () => true);
        if (!model) continue;
        const pages = responses.flatMap(({ exchange: { request }, json, records: own }) =>
          request ? dataPageOf(request, json, own) : [],
        );
        return {
          keys: match.keys,
          pages,
          responses: match.exchange.id && responses.length,
          rest: records.slice(shownCount),
          model,
        };
      }
    }
  }

  /** Returns the responses of the same endpoint that have such a list. A request that was sent twice counts once. */
  private responsesLike({ exchange: matched, keys }: RecordMatch) {
    const kindOf = ({ request }: Exchange) => request && `${request.method} ${endpointOf(request)}`;
    const alike = this.exchanges.filter(
      (each) => each === matched || (kindOf(each) && kindOf(each) === kindOf(matched)),
    );
    return alike
      .filter((each, i) => each === matched || (each.text !== matched.text && each.text !== alike[i - 1]?.text))
      .flatMap((exchange) => {
        const json = jsonOf(exchange.text);
        const records = valueAt(json, keys);
        return Array.isArray(records) ? { exchange, json, records } : [];
      });
  }

  private async follow(source: Source, loads: number): Promise<DataEnding | undefined> {
    const { collector, visit } = this;
    const { pages: maxPages = Infinity, rows: maxRows = Infinity } = visit.request.tab?.limits ?? {};
    let page = source.pages.at(-1);
    const dataTotal = page && statedPagingIn(page.leaves).total;
    const total = this.total ?? (dataTotal !== undefined && dataTotal >= collector.rows ? dataTotal : undefined);
    // A page that states another length than its data shows only a part of it.
    if (dataTotal !== undefined && this.total !== undefined && dataTotal !== total) return;
    const nextRequest = learnPaging(source.pages);
    if (!nextRequest && collector.rows + source.rest.length !== this.total) return;
    if (nextRequest && !(await this.canPageGoOn())) return;
    const rowsPerLoad = collector.rows / loads;
    const room = Math.min(
      maxRows,
      visit.request.page.next?.by === 'scroll' && !nextRequest ? Infinity : Math.round(maxPages * rowsPerLoad),
    );
    const ending = (why: DataEnding['why']) => ({
      why,
      total,
      pages: Math.max(0, Math.ceil(collector.rows / rowsPerLoad) - loads),
    });
    const known = new Set(nextRequest && visit.listItems.map(({ values }) => JSON.stringify(values)));

    for (let records = source.rest; ; source.responses++) {
      const rows = records.map((record) => source.model(leavesOf(record)));
      if (!rows.every((row) => row !== undefined)) {
        this.nextTryAt = collector.rows + rows.indexOf(undefined) + 1;
        return;
      }
      // The page deals with a feed that has shifted, or that has more rows than it states.
      if (rows.some((row) => known.has(JSON.stringify(row))) || collector.rows + rows.length > (total ?? Infinity))
        return;
      if (nextRequest) for (const row of rows) known.add(JSON.stringify(row));
      const wanted = rows.slice(0, Math.max(0, room - collector.rows));
      await this.emit(wanted);
      if (wanted.length < rows.length) return ending('limit');
      if (!page || !nextRequest || collector.rows === this.total) return ending('no-more');

      const request = nextRequest(page);
      const { hasMore } = statedPagingIn(page.leaves);
      const isLast = request === null || hasMore === false || !page.size || (collector.rows === total && !hasMore);
      if (isLast) return this.total === undefined && !hasMore ? ending('no-more') : undefined;
      if (collector.rows >= room) return ending('limit');
      const answer = request && (await this.ask(request));
      if (!request || !answer) return;
      const json = jsonOf(answer.text ?? '');
      const found = valueAt(json, source.keys);
      // Some APIs have no page at all after a short one.
      const wasLast =
        answer.status === 404 && page.size < (source.pages[0]?.size ?? 0) && total === undefined && !hasMore;
      if (!Array.isArray(found)) return wasLast ? ending('no-more') : this.stop();
      records = found;
      page = dataPageOf(request, json, records);
    }
  }

  /** True if the page would know rows from data again, should it have to take over. A wide grid's rows are not known by their values. */
  private async canPageGoOn(): Promise<boolean> {
    const { tab, listItems, emittedItems } = this.visit;
    const [first] = await tab.query(
      'hashValues',
      listItems.slice(0, 1).map(({ values }) => values),
    );
    return first === emittedItems[0];
  }

  private async ask(request: SentRequest): Promise<ReplayAnswer | undefined> {
    const { tab, politeness } = this.visit;
    this.isOff = !isRepeatableRequest(request) || !(await mayReplay(request, tab.scope, politeness));
    if (this.isOff) return;
    await this.visit.waitForTurn();
    const answer = await tab.act('replay', { request });
    if (answer) throwIfOverloaded(answer);
    return answer;
  }

  private async stop(): Promise<undefined> {
    this.use.stopped = 'failed';
    await this.visit.siteData?.save(this.type, true);
  }

  /** The rows get the hashes that they would have on the page, so that the page can go on after them. */
  private async emit(rows: ScopeValues[]): Promise<void> {
    if (!rows.length) return;
    const { tab } = this.visit;
    const own = await tab.query('collectItems', { ids: [] });
    const items = await tab.query('hashValues', rows);
    this.collector.noteEmitted(items);
    this.visit.emitEarly({ ...own, lists: [rows], next: null, pager: undefined, marks: { items } }, true);
  }
}
