import { shareOf } from '../../core/base/collections';
import type { PageProfile } from '../../core/model/page-outline';
import type { Visit } from '../../core/model/records';
import type { Route } from '../../core/recipe/plan';
import { identifiersOf } from './address-patterns';

/** The first pages set the norm. After them, only pages with a new shape join, so that a second template can. */
const USUAL_SAMPLE_SIZE = 30;
const MAX_SAMPLE_SIZE = 100;
const MAX_REMEMBERED = 20_000;
const MAX_COPIES = 6;
/** A shape that this many other pages have is a template. */
const MIN_TEMPLATE_PAGES = 3;

export interface ProfiledPage extends Pick<Visit, 'key' | 'url' | 'pageNo' | 'inputs'> {
  route: Route;
  profile: PageProfile;
}

function hasSimilarShape({ shape: a }: PageProfile, { shape: b }: PageProfile): boolean {
  const shared = a.reduce((sum, kind) => sum + Number(b.includes(kind)), 0);
  return 2 * shared >= a.length + b.length - shared;
}

/**
 * The pages of one type on one host. Pages with the same content count once, so a notice does not become the norm by
 * standing in for most of them.
 */
export class Siblings {
  private readonly sample = new Map<number, ProfiledPage>();
  /** The first few pages with each content, and with each wording. */
  private readonly copies = new Map<number, ProfiledPage[]>();
  private agreement?: boolean;

  add(page: ProfiledPage): void {
    const { sample, copies } = this;
    const { content, wording, notice, isNamed } = page.profile;
    if (copies.size >= MAX_REMEMBERED) copies.clear();
    for (const each of [content, wording]) {
      const others = copies.get(each)?.filter(({ key }) => key !== page.key) ?? [];
      if (others.length < MAX_COPIES) copies.set(each, [...others, page]);
    }
    if ((notice && !isNamed) || sample.size >= MAX_SAMPLE_SIZE) return;
    if (sample.size >= USUAL_SAMPLE_SIZE && !this.hasRareShape(page, this.peersOf(page))) return;
    sample.set(content, page);
    this.agreement = undefined;
  }

  /** Returns a sample of the other pages. */
  peersOf({ key, profile }: ProfiledPage): ProfiledPage[] {
    return [...this.sample.values()].filter((peer) => peer.key !== key && peer.profile.content !== profile.content);
  }

  hasRareShape({ profile }: ProfiledPage, peers: ProfiledPage[]): boolean {
    const enough = Math.min(MIN_TEMPLATE_PAGES, peers.length / 2);
    let similar = 0;
    return peers.length > 0 && !peers.some((peer) => hasSimilarShape(profile, peer.profile) && ++similar >= enough);
  }

  /** False for a collection of unrelated pages, among which none can stand out. */
  get haveTemplate(): boolean {
    const pages = [...this.sample.values()].slice(0, USUAL_SAMPLE_SIZE);
    const isAlone = (page: ProfiledPage) =>
      !pages.some((other) => other !== page && hasSimilarShape(page.profile, other.profile));
    const isUsual = (page: ProfiledPage) =>
      shareOf(pages, (other) => hasSimilarShape(page.profile, other.profile)) >= 1 / MIN_TEMPLATE_PAGES;
    this.agreement ??= pages.length < 3 || (shareOf(pages, isAlone) <= 0.5 && pages.some(isUsual));
    return this.agreement;
  }

  /** Counts the unrelated addresses that have the page's content or wording. Addresses of one product count once. */
  countCopies(page: ProfiledPage, of: 'content' | 'wording', peers: ProfiledPage[]): number {
    const copies = this.copies.get(page.profile[of]) ?? [];
    if (copies.length < 2 || copies.some(({ profile }) => profile.isNamed)) return 1;
    const common = new Set(peers.flatMap(({ url }) => identifiersOf(url)));
    const all = copies.map(({ url, inputs }) => inputs ?? identifiersOf(url));
    const own = all.map((each) => each.filter((id) => !common.has(id)));
    // Without peers, a part that all addresses have may be the name of their script.
    const isTelling = (id: string) => peers.length > 0 || !own.every((each) => each.includes(id));
    return own.filter(
      (ids, i) => !own.slice(0, i).some((earlier) => ids.some((id) => earlier.includes(id) && isTelling(id))),
    ).length;
  }
}
