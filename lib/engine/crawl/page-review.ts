import type { PageProfile } from '../../core/model/page-outline';
import { type Pause, pauseForStreak } from '../../core/model/pauses';
import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import { leadsHome } from './address-patterns';
import {
  type ControlReader,
  type Doubted,
  isStillDoubted,
  looksLike,
  pagesBlockedLike,
  soft404Of,
} from './control-requests';
import { type Doubt, standInDoubt } from './judge-page';
import { isListPage } from './misdirected-list';
import type { PageGroup, ReviewedPage } from './page-group';

/** So many lost pages in a row are a block, even while a page that was read before can still be read. */
export const MIN_STREAK = 5;
const MAX_BACK_OFFS = 3;
const MAX_REREADS: Partial<Record<Doubt['kind'], number>> = { odd: 1, notice: 2, 'cut-short': 3 };
const MAX_REREADS_AFTER_BLOCK = 5;
/** After so many pages of a group have come back unchanged, a doubt of their kind causes no more requests. */
const MAX_FRUITLESS_REREADS = 5;

export interface ReviewHooks {
  read: ControlReader;
  /** Slows the host down, and waits longer with each try. */
  backOff(url: string, tries: number): Promise<void>;
  /** Changes a visit that has ended. A problem fails it, and drops its values. */
  settle(key: string, problem?: Problem): Promise<void>;
  requeue(key: string, change?: Partial<Visit>): Promise<void>;
  /** True if a block fails its pages, and does not pause the run. */
  skipWalls?: boolean;
}

export interface Block {
  pause: Pause;
  /** The pages that have been lost in a row. */
  streak: Doubted[];
}

/** Settles the doubts of one group of pages, with as few requests as it can. */
export class PageReview {
  private readonly rereads = new Map<string, number>();
  private readonly fruitless = new Map<Doubt['kind'], number>();
  /** The pages that were refused or replaced by a notice, by their place in the queue. */
  private readonly lost = new Map<number, Doubted>();
  private soft404?: Promise<PageProfile | undefined>;
  private isBlockSkipped = false;
  /** True once the person has continued past a streak, and its pages have proved to be lost one by one. */
  private expectsLosses = false;

  constructor(
    private readonly group: PageGroup,
    private readonly hooks: ReviewHooks,
  ) {}

  /** `control` is a page that was sound. It is absent if there is none, or if one was read after the doubted pages. */
  async run(control: ReviewedPage | undefined): Promise<Block | undefined> {
    if (control && !this.isBlockSkipped) {
      const { blocked, hasPassed } = await this.waitOutBlock(control);
      const [first] = blocked;
      if (first && !this.hooks.skipWalls) return { pause: pauseFor(first), streak: [] };
      this.isBlockSkipped = !!first;
      if (hasPassed) await this.reread(this.doubted, () => MAX_REREADS_AFTER_BLOCK);
    }
    await this.compareWithSoft404();
    const streak = this.hooks.skipWalls ? [] : this.findStreak(!!(control ?? this.group.soundPage));
    const fresh = streak.find(({ page }) => !page.wasHeld);
    if (fresh) {
      await this.hooks.backOff(fresh.page.url, 1);
      const isStuck = !fresh.page.isRepeatable || (await isStillDoubted(this.hooks.read, fresh));
      if (isStuck)
        return {
          pause: pauseFor(fresh),
          streak: [...this.lost.values()].filter((each) => each.page.wasHeld || streak.includes(each)),
        };
      await this.reread(streak, () => MAX_REREADS_AFTER_BLOCK);
    }
    if (!this.isBlockSkipped) await this.rereadDoubted();
    for (const { page, doubt } of this.doubted) {
      page.isCleared = true;
      if (doubt.problem) this.group.forget(page.key);
      else this.group.doubts.delete(page.key);
      await this.hooks.settle(page.key, doubt.problem);
    }
  }

  private get doubted(): Doubted[] {
    return [...this.group.doubts.values()].sort((a, b) => a.page.n - b.page.n);
  }

  /** Returns the doubted pages that the control still looks like after some waiting, and whether it did so at first. */
  private async waitOutBlock(control: ReviewedPage): Promise<{ blocked: Doubted[]; hasPassed?: boolean }> {
    for (let tries = 1; ; tries++) {
      const blocked = await pagesBlockedLike(this.hooks.read, control, this.doubted);
      if (!blocked.length) return { blocked, hasPassed: tries > 1 };
      for (const { page } of blocked) if (page.profile) this.noteStandIn('notice', page.profile);
      this.group.rejudge();
      // The reader has tried a failed connection several times already, and a redirect home is no rate limit.
      if (tries > MAX_BACK_OFFS || blocked.some((each) => each.doubt.kind === 'unreachable' || isSentHome(each)))
        return { blocked: blocked.map((each) => this.group.doubts.get(each.page.key) ?? each) };
      await this.hooks.backOff(control.url, tries);
    }
  }

  private noteStandIn(kind: 'missing' | 'notice', profile: PageProfile): void {
    this.group.standIns.set(profile.wording, standInDoubt(profile, kind === 'missing'));
  }

  private async compareWithSoft404(): Promise<void> {
    const { group, hooks } = this;
    const sound = group.soundPage;
    // A made-up search looks like any search without hits.
    const candidates = this.doubted.filter(
      ({ page, doubt }) =>
        (doubt.kind === 'odd' || doubt.kind === 'notice') &&
        page.pageNo === 1 &&
        !page.inputs &&
        (!isListPage(page) || page.profile?.container !== undefined),
    );
    if (!sound?.profile || sound.inputs || !candidates[0] || this.isBlockSkipped) return;
    this.soft404 ??= soft404Of(hooks.read, sound, candidates[0].page.url);
    const soft404 = await this.soft404;
    // A site that is refusing requests gives the made-up address its notice too.
    if (!soft404 || soft404.notice === 'blocked') return;
    for (const { page } of candidates)
      if (page.profile && looksLike(page.profile, soft404)) this.noteStandIn('missing', page.profile);
    group.rejudge();
  }

  /** Neighbours in the queue count, and not those that happened to answer one after another. */
  private findStreak(hasAnswered: boolean): Doubted[] {
    const { lost, group } = this;
    const added = this.doubted.filter(
      ({ page, doubt: { kind } }) =>
        page.asked && (kind === 'refused' || kind === 'notice' || (kind === 'unreachable' && hasAnswered)),
    );
    this.expectsLosses ||= !!group.soundPage && added.some(({ page }) => page.wasHeld);
    if (this.expectsLosses) return [];
    for (const each of added) lost.set(each.page.n, each);
    const streak = new Set<Doubted>();
    for (const each of added) {
      if (streak.has(each)) continue;
      let [from, to] = [each.page.n, each.page.n];
      while (lost.has(from - 1)) from--;
      while (lost.has(to + 1)) to++;
      if (to - from + 1 >= MIN_STREAK) for (let n = from; n <= to; n++) streak.add(lost.get(n) as Doubted);
    }
    return [...streak];
  }

  private async rereadDoubted(): Promise<void> {
    const { fruitless, rereads, hooks } = this;
    const maxOf = ({ kind }: Doubt) => MAX_REREADS[kind] ?? 0;
    for (const { page, doubt } of this.doubted)
      if (rereads.get(page.key) === maxOf(doubt)) fruitless.set(doubt.kind, (fruitless.get(doubt.kind) ?? 0) + 1);
    const wanted = this.doubted.filter(({ page, doubt }) => {
      // The items of a list that may be sound have been counted towards its end.
      const hasCounted = doubt.kind === 'odd' && page.route.hasNext && page.profile?.filled.includes('1');
      return !hasCounted && (fruitless.get(doubt.kind) ?? 0) < MAX_FRUITLESS_REREADS;
    });
    const notice = wanted.find(
      ({ page, doubt }) => doubt.kind === 'notice' && (rereads.get(page.key) ?? 0) < maxOf(doubt),
    );
    if (notice) await hooks.backOff(notice.page.url, (rereads.get(notice.page.key) ?? 0) + 1);
    const surplus = wanted.filter(({ doubt }) => doubt.kind === 'odd').slice(MAX_FRUITLESS_REREADS);
    await this.reread(
      wanted.filter((each) => !surplus.includes(each)),
      maxOf,
    );
  }

  private async reread(doubted: Doubted[], maxOf: (doubt: Doubt) => number): Promise<void> {
    for (const { page, doubt } of doubted) {
      const times = this.rereads.get(page.key) ?? 0;
      if (times >= maxOf(doubt) || !page.isRepeatable) continue;
      this.rereads.set(page.key, times + 1);
      this.lost.delete(page.n);
      this.group.forget(page.key);
      await this.hooks.requeue(page.key);
    }
  }
}

const isSentHome = ({ page }: Doubted) => leadsHome(page.url, page.finalUrl);

function pauseFor(doubted: Doubted): Pause {
  const { page, doubt } = doubted;
  if (isSentHome(doubted)) return pauseForStreak('sent-home', page.url);
  const cause = doubt.kind === 'refused' || doubt.kind === 'unreachable' ? doubt.kind : 'replaced';
  return pauseForStreak(
    cause,
    page.url,
    page.failure ? doubt.problem?.message : page.profile?.heading || page.profile?.title,
  );
}
