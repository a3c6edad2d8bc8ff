import type { FoundLink } from '../../core/model/values';
import { type Shunned, shunning } from '../../core/model/wander';
import type { Recipe } from '../../core/recipe/schema';
import { sitesOf } from '../../core/recipe/sites-of';
import { normalise } from '../../core/url/normalise';
import { ANY_SITE, siteOf } from '../../core/url/sites';
import type { Page } from './pages';

const addressesIn = (keys: Set<string>) => new Set(Array.from(keys, (key) => key.slice(0, key.indexOf(' '))));

/** The back links and next pages that a run did not follow, so that the report can say what its table lacks. */
export class Unfollowed {
  private readonly shuns;
  private readonly reasons = new Map<string, Shunned>();
  /** For each next page, the page that leads to it. */
  private readonly further = new Map<string, string>();

  constructor(private readonly recipe: Recipe) {
    this.shuns = shunning(recipe);
  }

  follows(link: FoundLink): boolean {
    const reason = this.shuns(link);
    if (reason && reason !== 'no-page') this.reasons.set(link.url, reason);
    return !reason;
  }

  noteNext({ url, values }: Page): void {
    if (values?.goesOn) this.further.set(normalise(values.goesOn), url);
  }

  /** The pages whose list goes on, on a page that was not reached in another way. */
  cutShort(appeared: Set<string>): { pages: number; example: string } | undefined {
    if (!this.further.size) return;
    const known = addressesIn(appeared);
    const pages = [...this.further].flatMap(([next, from]) => (known.has(next) ? [] : from));
    return pages[0] ? { pages: pages.length, example: pages[0] } : undefined;
  }

  /** Of the run's own sites, and not reached in another way. `appeared` holds visit keys. */
  counts(appeared: Set<string>): Partial<Record<Shunned, number>> {
    if (!this.reasons.size) return {};
    const sites = new Set(sitesOf(this.recipe));
    const known = addressesIn(appeared);
    const counts: Partial<Record<Shunned, number>> = {};
    for (const [url, reason] of this.reasons) {
      if (known.has(normalise(url)) || !(sites.has(ANY_SITE) || sites.has(siteOf(url)))) continue;
      known.add(normalise(url));
      counts[reason] = (counts[reason] ?? 0) + 1;
    }
    return counts;
  }
}
