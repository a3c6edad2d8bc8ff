/** What each part of a written selector costs: the likelier a redeploy or another page breaks it, the more. */
export const COST = {
  /** `itemprop`, `data-testid` and the like exist to be found. */
  testAttribute: 1,
  id: 2,
  /** A class made of words. */
  name: 3,
  /** `h2`, `time`, `article`: these say what they hold. */
  meaningfulTag: 5,
  /** The readable start of a hashed class. */
  classPrefix: 6,
  attribute: 7,
  /** `div` or `span` alone, which other pages have more of. */
  plainTag: 12,
  /** A class about looks, such as `mb-2`. */
  utility: 14,
  /** Words on the page. */
  text: 20,
  hashed: 26,
  position: 32,
  /** Added for a value of the page that could lie anywhere in it. */
  unanchored: 8,
  /** Each further step of a chain, and each `:not` or `:has`. */
  step: 2,
};

export interface SelectorCandidate {
  css: string;
  cost: number;
}

export const cheapest = <T extends { cost: number }>(parts: T[], most: number) =>
  parts.toSorted((a, b) => a.cost - b.cost).slice(0, most);

/** Judges selectors in turn, passing over those whose cost alone is above the best total so far: the `bound`. */
export function scoreWithPruning<T extends { total: number }>(
  parts: SelectorCandidate[],
  judge: (part: SelectorCandidate) => T,
) {
  const judged: T[] = [];
  let bound = Infinity;
  for (const part of parts) {
    if (part.cost >= bound) continue;
    const verdict = judge(part);
    judged.push(verdict);
    bound = Math.min(bound, verdict.total);
  }
  return { judged, bound };
}
