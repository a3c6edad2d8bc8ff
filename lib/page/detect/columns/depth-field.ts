import { maxBy, shareOf } from '../../../core/base/collections';
import type { Field } from '../../../core/recipe/schema';
import { containerOf, selfAndAncestors } from '../../dom/traversal';
import { select } from '../../select/select';
import { toXPaths } from '../../select/to-xpath';
import { cheapest } from '../../selector-gen/costs';
import { listSelector } from '../../selector-gen/list-selector';
import { tagSelectorOf } from '../../selector-gen/simple-selectors';
import { templateKeysOf } from '../../selector-gen/template-keys';

const DEPTH_ATTRIBUTES = ['depth', 'data-depth', 'aria-level', 'data-level', 'indent', 'data-indent'];
/** This share of the items may lie two levels below the one before, whose reply was hidden or deleted. */
const MAX_SKIPPED_LEVELS = 0.05;
const MAX_SAMPLED_ITEMS = 200;

/** Returns the `depth` column of items that answer or belong to one another, in which the top level is 1. */
export function depthField(all: Element[]): Field | undefined {
  const items = all.slice(0, MAX_SAMPLED_ITEMS);
  // An opening post may lie anywhere above its replies.
  const field = items.length > 1 && (byAncestors(items) ?? byAncestors(items.slice(1)) ?? byAttribute(items));
  return field ? { name: 'depth', ...field, type: 'number' } : undefined;
}

/** Finds the wrapper of which an item has one more around it than its parent has. */
function byAncestors(items: Element[]): Partial<Field> | undefined {
  const chains = items.map((item) => selfAndAncestors(item));
  const deepest = maxBy(chains, ({ length }) => length) as Element[];
  if (chains.every(({ length }) => length === deepest.length)) return;
  const container = containerOf(items);
  const wrappers = deepest.slice(0, deepest.indexOf(container));
  const keys = cheapest(
    wrappers.flatMap((each) => [...templateKeysOf(each), tagSelectorOf(each)]),
    Infinity,
  );
  const measured = [...new Set(keys.map(({ css }) => css))].flatMap((css) => {
    const counts = chains.map((chain) => chain.filter((each) => each.matches(css)).length);
    // A reply comes after its parent, and lies deeper in the markup.
    const steps = counts.slice(1).map((count, i) => ({
      level: count - (counts[i] as number),
      markup: (chains[i + 1] as Element[]).length - (chains[i] as Element[]).length,
    }));
    const fits =
      counts.every((count) => count >= (counts[0] as number)) &&
      shareOf(steps, ({ level }) => level > 1) <= MAX_SKIPPED_LEVELS &&
      steps.every(({ level, markup }) => !level || Math.sign(level) === Math.sign(markup)) &&
      steps.some(({ level }) => level === 1);
    // A first item that alone lies higher is no parent, unless its own wrapper holds the others.
    const isFirstApart =
      new Set(counts.slice(1)).size === 1 && (css === 'div' || !items[0]?.closest(css)?.contains(items[1] ?? null));
    return fits && !isFirstApart ? { css, counts } : [];
  });
  const best = maxBy(
    measured,
    ({ counts }) => Math.max(...counts) - (counts[0] as number) - Math.abs((counts[0] as number) - 1) / 100,
  );
  if (!best) return;
  const css = (best.counts[0] as number) > 1 ? `${listSelector([container], container, 1)} ${best.css}` : best.css;
  const ancestors = /^[a-z]+$/.test(css)
    ? `./ancestor-or-self::${css}`
    : `./ancestor-or-${toXPaths(`:scope:is(${css})`).flat()[0]}`;
  return {
    selector: select(items[0] as Element, ancestors).length ? ancestors : `./self::* | ${ancestors}`,
    read: 'count',
  };
}

/** A flat list states each item's level, and a style sheet indents it. */
function byAttribute(items: Element[]): Partial<Field> | undefined {
  for (const name of DEPTH_ATTRIBUTES) {
    const inside = (item: Element) => (item.hasAttribute(name) ? item : item.querySelector(`[${name}]`));
    const holderOf = (item: Element) => inside(item) ?? item.closest(`[${name}]`);
    if (!holderOf(items.at(-1) as Element)) continue;
    const levels = items.map((item) => holderOf(item)?.getAttribute(name) ?? '');
    if (new Set(levels).size > 1 && levels.every((level) => /^\d+$/.test(level)))
      return {
        selector: inside(items.at(-1) as Element) ? `:scope[${name}] || [${name}]` : `./ancestor::*[@${name}][1]`,
        read: `@${name}`,
      };
  }
}
