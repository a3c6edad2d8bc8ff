import type { PageValues } from '../../../../core/model/values';
import type { ItemSnapshot } from '../../../rpc/agent-protocol';
import { type ItemDiff, ItemHistory } from './item-history';
import type { LiveVisit } from './live-visit';

/** How long an item that is doing nothing is given to answer a click. */
const ANSWER_MS = 1000;

/** The list is no longer as it was, and must be opened again. */
export class ListLostError extends Error {}

/** Takes a list's new items as they come, once each, and has them stored. */
export class ItemCollector {
  /** How many items the visit has, with those stored before. */
  rows: number;
  /** Those stored before an interruption, by their marks, that have not been met again. */
  private readonly stored = new Map<number, number>();
  private readonly seen: ItemHistory[];

  constructor(private readonly visit: LiveVisit) {
    const { page, tab } = visit.request;
    const emitted = tab?.emitted?.itemHashes ?? [];
    this.seen = (page.lists?.length ? page.lists : [page]).map(() => new ItemHistory(page.next?.by === 'scroll'));
    this.rows = emitted.length;
    for (const mark of emitted) this.stored.set(mark, (this.stored.get(mark) ?? 0) + 1);
  }

  get unmatched(): number {
    return this.stored.values().reduce((sum, n) => sum + n, 0);
  }

  get lastY(): number {
    return Math.max(...this.seen.map(({ lastY }) => lastY));
  }

  /** An item that may still be filled in holds back those after it. */
  news(): ItemDiff {
    const each = this.seen.map((seen, list) => {
      const news = seen.diff(this.shownIn(list));
      const unripe = news.added.findIndex((item) => item.unripe);
      return { ...news, fresh: unripe < 0 ? news.added : news.added.slice(0, unripe) };
    });
    return {
      added: each.flatMap(({ fresh }) => fresh),
      redrawn: each.flatMap(({ redrawn: again }) => again),
      isDisjoint: each.some(({ isDisjoint: adrift }) => adrift),
    };
  }

  /** The page is about to load more. */
  turn(): void {
    for (const seen of this.seen) seen.turn();
  }

  /** Takes what is new, but no more than `most` items that are not stored yet. Gives whether it left any. */
  async take(most: number): Promise<boolean> {
    for (let left = most; ; ) {
      const { added: fresh, redrawn: again } = this.news();
      const [ids, passed]: [ItemSnapshot[], ItemSnapshot[]] = [[], []];
      let clicked: ItemSnapshot | undefined;
      for (const item of fresh) {
        const times = this.stored.get(item.mark);
        if (!times && (left === 0 || this.clicksIn(item))) {
          clicked = left > 0 ? item : undefined;
          break;
        }
        if (times) this.stored.set(item.mark, times - 1);
        else left--;
        (times ? passed : ids).push(item);
        this.seen[item.list]?.add([item], this.shownIn(item.list));
      }
      if (ids.length || passed.length) this.keep(await this.read(ids, [...passed, ...again]), ids);
      if (!clicked) return ids.length + passed.length < fresh.length;
      await this.takeClicking(clicked);
      left--;
    }
  }

  /** Leaves out what is new, as a trial does. */
  passOver(): void {
    for (const item of this.news().added) this.seen[item.list]?.add([item], this.shownIn(item.list));
  }

  private shownIn(list: number): ItemSnapshot[] {
    const { items: sightings } = this.visit.tab;
    return this.seen.length > 1 ? sightings.filter((each) => each.list === list) : sightings;
  }

  private clicksIn({ list }: ItemSnapshot): boolean {
    const { reveal, links } = this.visit.request.page.lists?.[list] ?? {};
    return !!reveal || !!links?.some(({ by }) => by);
  }

  private async read(items: ItemSnapshot[], passed: ItemSnapshot[] = []): Promise<PageValues> {
    const idsOf = (each: ItemSnapshot[]) => each.map(({ id }) => id);
    const values = await this.visit.tab.act('take', { ids: idsOf(items), passed: idsOf(passed) });
    if (!values) throw new ListLostError();
    return values;
  }

  /** `named` are the items as they were first met, which is how a later try would meet them. */
  private keep(values: PageValues, named: ItemSnapshot[]): void {
    if (!named.length) return;
    const { request, emit } = this.visit;
    this.rows += named.length;
    emit({
      n: request.tab?.emitted?.batches ?? 0,
      early: true,
      content: {
        kind: 'values',
        values: { ...values, next: null, pager: undefined, marks: { items: named.map(({ mark }) => mark) } },
      },
    });
  }

  private async takeClicking(item: ItemSnapshot): Promise<void> {
    const { tab, waiter, request } = this.visit;
    const { reveal, links = [] } = request.page.lists?.[item.list] ?? {};
    const seen = this.seen[item.list] as ItemHistory;
    const place = this.shownIn(item.list).indexOf(item);
    let shown = item;
    if (reveal && (await tab.act('pressIn', { id: item.id }))) {
      // The page may draw the item anew.
      const current = () => tab.items.find(({ id }) => id === item.id) ?? this.shownIn(item.list)[place];
      const { snapshot: pulse } = await waiter.until({
        has: () => current()?.whole !== item.whole,
        quietMs: ANSWER_MS,
        hasty: true,
      });
      await this.visit.paceAfterLoading(pulse);
      const now = current();
      if (!now) throw new ListLostError();
      shown = now;
    }
    const values = await this.read([shown]);
    const [own] = values.lists[item.list] ?? [];
    seen.add([item], this.shownIn(item.list));
    seen.changed(shown);
    let lost = false;
    for (const [link, { by }] of links.entries()) {
      if (!by || !own) continue;
      if (lost) throw new ListLostError();
      const before = (await tab.snapshot()).print;
      const url = await this.addressBehind(shown.id, link);
      own.links[link] = url ? [{ url }] : [];
      lost =
        (await waiter.until({ has: () => true, quietMs: 0, hasty: true })).snapshot.print !== before &&
        !tab.items.some(({ id }) => id === shown.id);
    }
    this.keep(values, [item]);
    if (lost) throw new ListLostError();
    await tab.snapshot();
  }

  /** The page is kept from going there, so the list stays as it is, and Back is never needed. */
  private async addressBehind(id: number, link: number): Promise<string | undefined> {
    const { tab, waiter } = this.visit;
    if (!(await tab.act('pressIn', { id, link }))) return;
    const { snapshot: pulse } = await waiter.until({
      has: ({ diverted }) => !!diverted,
      quietMs: ANSWER_MS,
      hasty: true,
      impatient: true,
    });
    await tab.act('release');
    await this.visit.paceAfterLoading(pulse);
    return pulse.diverted;
  }
}
