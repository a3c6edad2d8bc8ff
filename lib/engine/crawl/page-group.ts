import type { PageProfile } from '../../core/model/page-outline';
import type { Problem } from '../../core/model/reader';
import type { Visit } from '../../core/model/records';
import type { Route } from '../../core/recipe/plan';
import { type Doubt, judgePage } from './judge-page';
import { Siblings } from './siblings';

/** The first pages are judged again once they have siblings. A later page has enough of them when it arrives. */
const MAX_REJUDGED = 200;
const REFUSAL_STATUSES = new Set([401, 403, 429]);

/** What the review keeps of a visit that has ended. */
export interface ReviewedPage
  extends Pick<Visit, 'key' | 'type' | 'url' | 'n' | 'pageNo' | 'inputs' | 'search' | 'asked' | 'wasHeld'> {
  route: Route;
  profile?: PageProfile;
  finalUrl: string;
  /** The doubt that its own failure raises. */
  failure?: Doubt;
  /** False for a page that must not be requested a second time. */
  isRepeatable: boolean;
  requestUrl?: string;
  /** True once further requests have found nothing wrong with it. */
  isCleared?: boolean;
}

/** Returns the doubt for a failure that may concern the whole run, and not just its page. */
export function doubtOfFailure(problem: Problem, status = 0): Doubt | undefined {
  switch (problem.reason) {
    case 'http':
      return REFUSAL_STATUSES.has(status) ? { kind: 'refused', problem } : undefined;
    case 'network':
    case 'no-robots':
    case 'empty':
      return { kind: 'unreachable', problem };
    case 'strayed':
    case 'source':
      return { kind: 'missing', problem };
  }
}

/** The pages of one type on one host, and the doubts about them that no review has settled yet. */
export class PageGroup {
  readonly doubts = new Map<string, { page: ReviewedPage; doubt: Doubt }>();
  /** The wordings that a request has shown to stand in for pages. */
  readonly standIns = new Map<number, Doubt>();
  /** The latest page that raised no doubt. */
  soundPage?: ReviewedPage;
  private readonly siblings = new Siblings();
  private readonly rejudged = new Map<string, ReviewedPage>();

  constructor(readonly host: string) {}

  /** Takes a page that has just ended, and returns the doubt about it. */
  add(page: ReviewedPage): Doubt | undefined {
    this.remember(page);
    const doubt = this.judge(page);
    if (doubt) this.rejudged.set(page.key, page);
    return doubt;
  }

  /** Takes a page without judging it yet. */
  remember(page: ReviewedPage): void {
    const { profile } = page;
    if (profile) this.siblings.add({ ...page, profile });
    if (this.rejudged.size < MAX_REJUDGED || this.rejudged.has(page.key)) this.rejudged.set(page.key, page);
  }

  forget(key: string): void {
    this.rejudged.delete(key);
    this.doubts.delete(key);
    if (this.soundPage?.key === key) this.soundPage = undefined;
  }

  /** Judges the early and the doubted pages again, by all that is known by now. */
  rejudge(): void {
    const latest = this.soundPage;
    for (const page of this.rejudged.values()) this.judge(page);
    if (latest) this.judge(latest);
  }

  private judge(page: ReviewedPage): Doubt | undefined {
    const { key, profile, failure, isCleared } = page;
    const found = failure ?? (profile && judgePage({ ...page, profile }, this.siblings));
    const doubt = (profile && !profile.isNamed && found && this.standIns.get(profile.wording)) || found;
    if (doubt && (doubt.problem || !isCleared)) this.doubts.set(key, { page, doubt });
    else this.doubts.delete(key);
    const isEmpty = !!profile && !profile.filled.includes('1');
    // A page that comes without a form is the cheaper one to request again.
    const isCostlier = !!page.inputs && !!this.soundPage && !this.soundPage.inputs;
    if (!doubt && !isEmpty && page.isRepeatable && !isCostlier) this.soundPage = page;
    else if (doubt && this.soundPage?.key === key) this.soundPage = undefined;
    return doubt;
  }
}
