import { maxBy } from '../base/collections';
import { siteOf } from '../url/sites';
import { selectorOf } from './field';
import { startOrigins } from './ranges';
import type { Recipe, Scope } from './schema';
import { pickedColumnNames } from './scopes';
import { firstStartPageOf, namedAddresses } from './start';

/** Returns the selector of each list and field, prefixed by those of the lists around it. */
const selectorsIn = ({ fields = [], lists = [] }: Scope): string[] => [
  ...fields.map(selectorOf),
  ...lists.flatMap((list) => ['', ...selectorsIn(list)].map((inner) => `${list.selector}\n${inner}`)),
];

const traitsOf = (recipe: Recipe) => ({
  sites: new Set(Array.from(startOrigins(namedAddresses(recipe)), siteOf)),
  starts: new Set([...namedAddresses(recipe), firstStartPageOf(recipe)]),
  names: pickedColumnNames(recipe),
  selectors: new Set(Object.values(recipe.pages).flatMap(selectorsIn)),
});

/** Returns the overlap as a share of the smaller set, so that adding columns does not lower it. */
const overlap = <T>(a: Set<T>, b: Set<T>) => a.intersection(b).size / (Math.min(a.size, b.size) || 1);

/**
 * Returns the one of `others` that the recipe equals or is an edit of. An edit starts on the same site, and has two of
 * these three in common with it: a start address, most column names, and half of the selectors.
 */
export function closestRecipe<T extends { recipe: Recipe }>(recipe: Recipe, others: T[]): T | undefined {
  const own = traitsOf(recipe);
  const related = others.flatMap((other) => {
    const { sites, starts, names, selectors } = traitsOf(other.recipe);
    const [start, name, selector] = [
      overlap(own.starts, starts),
      overlap(own.names, names),
      overlap(own.selectors, selectors),
    ];
    const agreements = [start > 0, name > 0.5, selector >= 0.5].filter(Boolean).length;
    const isSame = JSON.stringify(other.recipe) === JSON.stringify(recipe);
    const isEdit = overlap(own.sites, sites) > 0 && agreements >= 2;
    return isSame || isEdit ? { other, score: isSame ? Infinity : start + name + selector } : [];
  });
  return maxBy(related, ({ score }) => score)?.other;
}
