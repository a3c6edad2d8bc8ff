import { backLinkFilter, type SkipReason } from '../../core/model/back-link-filter';
import type { FoundLink } from '../../core/model/values';
import { sitesOf } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { addressOfVisitKey, normaliseAddress } from '../../core/url/address';
import { ANY_SITE, siteOf } from '../../core/url/sites';

/** The back links that a run did not follow, so that the report can say what its table lacks. */
export class UnfollowedLinks {
  private readonly skipReasonOf;
  private readonly reasons = new Map<string, SkipReason>();

  constructor(private readonly recipe: Recipe) {
    this.skipReasonOf = backLinkFilter(recipe);
  }

  follows(link: FoundLink): boolean {
    const reason = this.skipReasonOf(link);
    if (reason && reason !== 'no-page') this.reasons.set(link.url, reason);
    return !reason;
  }

  /** Counts skipped links to the run's own sites that were not reached in another way. `appeared` holds visit keys. */
  counts(appeared: Set<string>): Partial<Record<SkipReason, number>> {
    if (!this.reasons.size) return {};
    const sites = new Set(sitesOf(this.recipe));
    const known = new Set(Array.from(appeared, (key) => normaliseAddress(addressOfVisitKey(key))));
    const counts: Partial<Record<SkipReason, number>> = {};
    for (const [url, reason] of this.reasons) {
      if (known.has(normaliseAddress(url)) || !(sites.has(ANY_SITE) || sites.has(siteOf(url)))) continue;
      known.add(normaliseAddress(url));
      counts[reason] = (counts[reason] ?? 0) + 1;
    }
    return counts;
  }
}
