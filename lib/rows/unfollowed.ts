import { normalise } from '../address/normalise';
import { ANY_SITE, siteOf } from '../address/sites';
import { type Shunned, shunning } from '../address/wander';
import type { FoundLink } from '../extract/values';
import type { Recipe } from '../recipe/schema';
import { sitesOf } from '../recipe/sites-of';

/** The back links that a run did not follow, so that the report can say what a whole site's table lacks. */
export class Unfollowed {
  private readonly shuns;
  private readonly reasons = new Map<string, Shunned>();

  constructor(private readonly recipe: Recipe) {
    this.shuns = shunning(recipe);
  }

  follows(link: FoundLink): boolean {
    const reason = this.shuns(link);
    if (reason && reason !== 'no-page') this.reasons.set(link.url, reason);
    return !reason;
  }

  /** Of the run's own sites, and not reached in another way. `appeared` holds visit keys. */
  counts(appeared: Set<string>): Partial<Record<Shunned, number>> {
    if (!this.reasons.size) return {};
    const sites = new Set(sitesOf(this.recipe));
    const known = new Set(Array.from(appeared, (key) => key.slice(0, key.indexOf(' '))));
    const counts: Partial<Record<Shunned, number>> = {};
    for (const [url, reason] of this.reasons) {
      if (known.has(normalise(url)) || !(sites.has(ANY_SITE) || sites.has(siteOf(url)))) continue;
      known.add(normalise(url));
      counts[reason] = (counts[reason] ?? 0) + 1;
    }
    return counts;
  }
}
