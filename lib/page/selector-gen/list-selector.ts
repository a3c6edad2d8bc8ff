import { sample, shareOf } from '../../core/base/collections';
import { childrenOf } from '../dom/traversal';
import { dataRowsOfGrid, gridOfRow, UNMARKED_ROW } from '../select/aria-grid';
import { COST, cheapest, type SelectorCandidate, scoreWithPruning } from './costs';
import { filterExcluding } from './filters';
import { candidateSelectors, positionalSelector } from './paths';
import { nameSelectorsOf, tagSelectorOf } from './simple-selectors';

const MAX_REFINED_PATHS = 8;
/** The penalties for extra and for missed items, on the same scale as `COST`. */
const [EXTRA, MISSING] = [25, 60];

interface ScoredSelector extends SelectorCandidate {
  extra: Element[];
  missing: Element[];
  total: number;
}

/** Returns a selector that matches exactly these items, and should also find similar ones on other pages. */
export function listSelector(items: Element[], example = items[0] as Element, alternatives = 3): string {
  const document = example.ownerDocument;
  const wanted = new Set(items);
  const grid = gridOfRow(example);
  if (grid && wanted.isSupersetOf(new Set(dataRowsOfGrid(grid))) && items.every((item) => gridOfRow(item) === grid))
    return gridRowsSelector(grid, example);
  const some = sample(items, 60);
  const penalty = (n: number, each: number) => (n ? each + (200 * n) / items.length : 0);
  const score = (path: SelectorCandidate): ScoredSelector => {
    const found = new Set(document.querySelectorAll(path.css));
    const extra = [...found].filter((each) => !wanted.has(each));
    const missing = items.filter((each) => !found.has(each));
    return {
      ...path,
      extra,
      missing,
      total: path.cost + penalty(extra.length, EXTRA) + penalty(missing.length, MISSING),
    };
  };
  const byTotal = (a: ScoredSelector, b: ScoredSelector) => a.total - b.total;

  const paths = candidateSelectors(example, document, ({ css }) => shareOf(some, (item) => item.matches(css)) >= 0.9);
  // A grid cell often has only width classes, while the card inside it has the meaningful name.
  const [card, other] = childrenOf(example);
  for (const { css, cost } of card && !other ? cheapest(nameSelectorsOf(card), 2) : [])
    paths.push({ css: `${tagSelectorOf(example).css}:has(> ${css})`, cost: cost + 3 * COST.step });
  if (example.parentElement) {
    const parent = positionalSelector(example.parentElement, document);
    paths.push({ css: `${parent.css} > ${tagSelectorOf(example).css}`, cost: parent.cost + COST.step });
  }
  // Checking a sample first saves most of the work on a huge list.
  const reach = new Map(paths.map((path) => [path, shareOf(some, (item) => item.matches(path.css))]));
  const widest = Math.max(...reach.values());
  const reaching = paths.filter((path) => reach.get(path) === widest);
  const { scored, bound } = scoreWithPruning(cheapest(reaching, 40), score);
  const promising = scored.toSorted(byTotal).slice(0, MAX_REFINED_PATHS / 2);
  const refined = [...new Set([...promising, ...scored.slice(0, MAX_REFINED_PATHS / 2)])].map(
    (path): ScoredSelector => {
      if (path.cost + COST.step + COST.testAttribute >= bound) return path;
      const filter = filterExcluding(
        some.filter((item) => item.matches(path.css)),
        path.extra,
      );
      return filter.css ? score({ css: path.css + filter.css, cost: path.cost + filter.cost }) : path;
    },
  );
  const [chosen] = [...promising, ...refined].sort(byTotal) as [ScoredSelector];
  const rest = chosen.missing;
  return rest.length && alternatives > 1
    ? `${chosen.css}, ${listSelector(rest, rest[0], alternatives - 1)}`
    : chosen.css;
}

/** A grid's classes tell its state, so its role is preferred. */
function gridRowsSelector(grid: Element, row: Element): string {
  const byRole = `[role=${grid.role}]`;
  const isOnlyOne = /^[a-z]+$/.test(grid.role ?? '') && grid.ownerDocument.querySelectorAll(byRole).length === 1;
  const rows = ['[role=row]', 'tr'].find((css) => row.matches(css)) ?? UNMARKED_ROW;
  return `${isOnlyOne ? byRole : listSelector([grid])} ${rows}:grid-row`;
}
