import { best, sample } from '../../core/base/collections';
import { fieldSelector } from '../selector-gen/field-selector';
import { agreement, type Candidate, candidatesIn, keptBy, pickedBy, type Scene } from './candidates';
import { likeness } from './likeness';
import { type Look, lookFrom } from './look';

/** A candidate must be this much like the column, and by this much more than like any of its old neighbours. */
const LEAST = 1.2;
const LEAD = 0.4;
/** A wide lead makes up for some likeness. */
const MOST_FROM_LEAD = 2;
const CLOSE = 3;
const SELECTORS_TRIED = 3;
/** A column that far fewer items have, or far more, is another one, such as an old price. */
const LEAST_FILL = 0.6;
const MOST_MORE_FILL = 0.3;

export interface Rated extends Candidate {
  score: number;
  /** How much more it is like the column than like the column's likeliest neighbour. */
  lead: number;
}

export function rate(candidate: Candidate, [own, ...rivals]: Look[]): Rated {
  const score = own && candidate.seen.length ? likeness(own, candidate.look) : -Infinity;
  return {
    ...candidate,
    score,
    lead: score - Math.max(-10, ...rivals.map((rival) => likeness(rival, candidate.look))),
  };
}

export const ranked = (candidates: Candidate[], looks: string[]): Rated[] => {
  const known = looks.map(lookFrom);
  return candidates.map((each) => rate(each, known)).sort((a, b) => b.score - a.score);
};

export const fits = ({ score, lead }: Rated) => lead >= LEAD && score + Math.min(lead / 2, MOST_FROM_LEAD) >= LEAST;

/** A selector for the remembered column, if one candidate is clearly that column. */
export function findPart(looks: string[], read: string | undefined, scene: Scene) {
  const known = looks.map(lookFrom);
  const candidates = candidatesIn(scene, read, known[0] as Look);
  // Aligning the items can split a column. Its selector gathers it again, so each is judged by what that gives.
  const tried = ranked(candidates, looks)
    .filter(({ lead }) => lead > -2)
    .slice(0, SELECTORS_TRIED)
    .flatMap((candidate) => {
      const examples = sample(candidate.seen, 3);
      const written = new Set(examples.map(({ node, root }) => fieldSelector(node, root, scene.all).selector));
      const found = [...written].map((selector) => ({ selector, ...rate(pickedBy(selector, read, scene), known) }));
      return (
        best(
          found.filter((each) => keptBy(candidate, each) >= 0.9),
          (each) => each.score + 2 * keptBy(candidate, each),
        ) ?? []
      );
    })
    .sort((a, b) => b.score - a.score);
  const [top, ...others] = tried.filter((each) => fits(each) && isAsFull(each, known[0] as Look, scene));
  return top &&
    !mayBeRival(top, known.slice(1), candidates) &&
    others.every((other) => agreement(top, other) > 0.5 || other.score < top.score - LEAD)
    ? top
    : undefined;
}

function isAsFull({ seen, look: { fill } }: Rated, own: Look, { roots }: Scene): boolean {
  return seen.length >= Math.min(2, roots.length) && fill >= LEAST_FILL * own.fill && fill < own.fill + MOST_MORE_FILL;
}

/** It is nearly as much like an old neighbour, and nothing else on the page could be that neighbour. */
function mayBeRival(top: Rated, rivals: Look[], candidates: Candidate[]): boolean {
  const others = candidates.filter((each) => keptBy(each, top) <= 0.5);
  return rivals.some((rival) => {
    const score = likeness(rival, top.look);
    return (
      score > Math.max(0, top.score - CLOSE) && !others.some(({ look }) => likeness(rival, look) > score - CLOSE / 2)
    );
  });
}
