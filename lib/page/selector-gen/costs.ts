/**
 * The cost of each part of a generated selector. The likelier a redeploy or another page breaks a part, the more it
 * costs.
 */
export const COST = {
  /** Attributes such as `itemprop` and `data-testid` exist to be selected. */
  testAttribute: 1,
  id: 2,
  /** A class made of words is usually chosen by hand and kept. */
  name: 3,
  /** Tags such as `h2`, `time` and `article` describe their content. */
  meaningfulTag: 5,
  /** The readable start of a hashed class survives a new hash. */
  classPrefix: 6,
  attribute: 7,
  /** A bare `div` or `span` may match other elements on other pages. */
  plainTag: 12,
  /** A styling class, such as `mb-2`, changes with the design. */
  utility: 14,
  /** Text on the page changes with the content and the language. */
  text: 20,
  hashed: 26,
  position: 32,
  /** This is added for a page-level selector that could match anywhere in the page. */
  unanchored: 8,
  /** This is added for each further step of a chain, and for each `:not` or `:has`. */
  step: 2,
};

export interface SelectorCandidate {
  css: string;
  cost: number;
}

export const cheapest = <T extends { cost: number }>(parts: T[], limit: number) =>
  parts.toSorted((a, b) => a.cost - b.cost).slice(0, limit);

/** Scores selectors in turn, and skips those whose cost alone reaches `bound`, the best total so far. */
export function scoreWithPruning<T extends { total: number }>(
  parts: SelectorCandidate[],
  score: (part: SelectorCandidate) => T,
) {
  const scored: T[] = [];
  let bound = Infinity;
  for (const part of parts) {
    if (part.cost >= bound) continue;
    const result = score(part);
    scored.push(result);
    bound = Math.min(bound, result.total);
  }
  return { scored, bound };
}
