import { maxBy, sample } from '../../core/base/collections';
import { fieldSelector } from '../selector-gen/field-selector';
import {
  type ColumnCandidate,
  candidateForSelector,
  findColumnCandidates,
  type SearchArea,
  valueCoverage,
  valueOverlap,
} from './candidates';
import { type ColumnFingerprint, parseFingerprint } from './fingerprint';
import { fingerprintSimilarity } from './fingerprint-similarity';

/** A candidate needs this score, and must beat its score for every old neighbour of the column by `MIN_MARGIN`. */
const MIN_SCORE = 1.2;
const MIN_MARGIN = 0.4;
/** A wide margin makes up for a low score, by at most this much. */
const MAX_MARGIN_BONUS = 2;
const CLOSE_SCORE_GAP = 3;
const MAX_TRIED_CANDIDATES = 3;
/** A column that far fewer items have, or far more, is another one, such as an old price. */
const MIN_FILL_RATIO = 0.6;
const MAX_FILL_INCREASE = 0.3;

interface ScoredCandidate extends ColumnCandidate {
  score: number;
  /** The candidate's score for the column, less its best score for any of the column's neighbours. */
  margin: number;
}

function scoreCandidate(candidate: ColumnCandidate, [own, ...neighbours]: ColumnFingerprint[]): ScoredCandidate {
  const score = own && candidate.values.length ? fingerprintSimilarity(own, candidate.fingerprint) : -Infinity;
  return {
    ...candidate,
    score,
    margin:
      score - Math.max(-10, ...neighbours.map((neighbour) => fingerprintSimilarity(neighbour, candidate.fingerprint))),
  };
}

export const rankCandidates = (candidates: ColumnCandidate[], fingerprints: string[]): ScoredCandidate[] => {
  const known = fingerprints.map(parseFingerprint);
  return candidates.map((each) => scoreCandidate(each, known)).sort((a, b) => b.score - a.score);
};

export const isConfidentMatch = ({ score, margin }: ScoredCandidate) =>
  margin >= MIN_MARGIN && score + Math.min(margin / 2, MAX_MARGIN_BONUS) >= MIN_SCORE;

/** Returns a selector for the fingerprinted column, if exactly one candidate clearly is that column. */
export function relocateColumn(fingerprints: string[], read: string | undefined, area: SearchArea) {
  const known = fingerprints.map(parseFingerprint);
  const candidates = findColumnCandidates(area, read, known[0] as ColumnFingerprint);
  // Aligning the items can split a column that a selector would match whole, so each candidate is rescored by its
  // selector.
  const tried = rankCandidates(candidates, fingerprints)
    .filter(({ margin }) => margin > -2)
    .slice(0, MAX_TRIED_CANDIDATES)
    .flatMap((candidate) => {
      const examples = sample(candidate.values, 3);
      const written = new Set(examples.map(({ node, root }) => fieldSelector(node, root, area.allRoots).selector));
      const found = [...written].map((selector) => ({
        selector,
        ...scoreCandidate(candidateForSelector(selector, read, area), known),
      }));
      return (
        maxBy(
          found.filter((each) => valueCoverage(candidate, each) >= 0.9),
          (each) => each.score + 2 * valueCoverage(candidate, each),
        ) ?? []
      );
    })
    .sort((a, b) => b.score - a.score);
  const [top, ...others] = tried.filter(
    (each) => isConfidentMatch(each) && hasSimilarFill(each, known[0] as ColumnFingerprint, area),
  );
  return top &&
    !mayBeNeighbour(top, known.slice(1), candidates) &&
    others.every((other) => valueOverlap(top, other) > 0.5 || other.score < top.score - MIN_MARGIN)
    ? top
    : undefined;
}

function hasSimilarFill(
  { values, fingerprint: { fill } }: ScoredCandidate,
  own: ColumnFingerprint,
  { sampledRoots: roots }: SearchArea,
): boolean {
  return (
    values.length >= Math.min(2, roots.length) &&
    fill >= MIN_FILL_RATIO * own.fill &&
    fill < own.fill + MAX_FILL_INCREASE
  );
}

/**
 * True if the candidate is almost as similar to an old neighbour, and nothing else on the page could be that neighbour.
 */
function mayBeNeighbour(top: ScoredCandidate, neighbours: ColumnFingerprint[], candidates: ColumnCandidate[]): boolean {
  const others = candidates.filter((each) => valueCoverage(each, top) <= 0.5);
  return neighbours.some((neighbour) => {
    const score = fingerprintSimilarity(neighbour, top.fingerprint);
    return (
      score > Math.max(0, top.score - CLOSE_SCORE_GAP) &&
      !others.some(({ fingerprint }) => fingerprintSimilarity(neighbour, fingerprint) > score - CLOSE_SCORE_GAP / 2)
    );
  });
}
