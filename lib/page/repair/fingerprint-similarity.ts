import { type ColumnFingerprint, MEASURES, TOKEN_SETS } from './fingerprint';

/** The penalty for a difference of 1 in each measure. */
const MEASURE_COSTS: Record<(typeof MEASURES)[number], number> = {
  fill: 2,
  distinct: 2.5,
  size: 1.7,
  digits: 4,
  capitals: 3,
  place: 1,
  linked: 2,
  heading: 1,
  struck: 3,
  aside: 2,
};

/**
 * The gain for shared tokens and the penalty for different ones. A redesign changes markup, so that is penalised
 * little.
 */
const TOKEN_WEIGHTS: Record<(typeof TOKEN_SETS)[number], [gain: number, cost: number]> = {
  kind: [1, 3],
  tag: [0.5, 0],
  shapes: [1.5, 0.5],
  words: [2.5, 1],
  header: [3, 4],
  label: [3, 1],
  hooks: [2.5, 0.3],
  names: [2.5, 0],
  before: [0.7, 0],
  after: [0.7, 0],
  target: [1, 1],
};

/** Scores two fingerprints as the same column. A positive score means that they are more alike than not. */
export function fingerprintSimilarity(a: ColumnFingerprint, b: ColumnFingerprint): number {
  let sum = 0;
  for (const name of MEASURES) sum -= MEASURE_COSTS[name] * Math.abs(a[name] - b[name]);
  for (const name of TOKEN_SETS) {
    const all = a[name].length + b[name].length;
    const shared = all && (2 * a[name].filter((each) => b[name].includes(each)).length) / all;
    const [gain, cost] = TOKEN_WEIGHTS[name];
    if (all) sum += shared * gain - (1 - shared) * cost;
  }
  return sum;
}
