import { count } from '../../core/base/text';
import { readsPart } from '../../core/recipe/read';
import { elementOf } from '../dom/traversal';
import { collapseWhitespace } from '../dom/whitespace';
import { matchesCss } from '../select/select';
import { isXPath, xpathString } from '../select/xpath';
import { splitAlternatives, withFilter } from '../selector-gen/combine';
import { COST } from '../selector-gen/costs';
import { filterExcludingOne, filtersBetween } from '../selector-gen/filters';
import { isAdvertName } from '../selector-gen/simple-selectors';
import { changeField, changeScope, withoutField } from './edit-page';
import type { PageEdit, PickContext, PickProposal } from './proposal';
import { noProposal } from './proposal';
import type { ResolvedColumn } from './resolved-scopes';

/** Proposes to exclude a match that was clicked. In a list's first column, the whole row is excluded. */
export function proposeExclusion(column: ResolvedColumn, match: Node, { page, anchor }: PickContext): PickProposal {
  const { name } = column.field;
  const matches = column.matches.flat();
  if (matches.length === 1) {
    const edit = { page: withoutField(page, name), message: `Removed “${name}”.` };
    return { effect: 'drop', label: `Remove “${name}”`, matches, edit };
  }
  const wholeRow = column.path.length > 0 && column.scope.fields?.[0] === column.field && !column.field.all;
  if (!wholeRow && readsPart(column.field.read)) return noProposal(`“${name}” has this already`);
  const candidates = wholeRow ? (column.roots as Element[]) : matches.map(elementOf);
  const wrong = wholeRow
    ? (column.roots[column.matches.findIndex((found) => found.includes(match))] as Element)
    : elementOf(match);
  const others = candidates.filter((each) => each !== wrong);
  const right = others.find((each) => anchor && each.contains(anchor)) ?? (others[0] as Element);
  const selector = (wholeRow ? column.scope.selector : column.field.selector) ?? '';
  const what = (n: number) => (wholeRow ? count(n, 'row') : `${count(n, 'value')} of “${name}”`);

  const narrowed = (to: string, message: string): PageEdit => ({
    page: wholeRow
      ? changeScope(page, column.path, (scope) => Object.assign(scope, { selector: to }))
      : changeField(page, column, { selector: to }),
    column: name,
    message,
  });
  const dropping = (to: string, dropped: Element[]): PickProposal => ({
    effect: 'drop',
    label: `Leave out ${what(dropped.length)}`,
    matches: dropped,
    edit: narrowed(to, `Left out ${what(dropped.length)}.`),
  });

  if (isXPath(selector)) {
    const text = collapseWhitespace(wrong.textContent ?? '');
    const same = candidates.filter((each) => collapseWhitespace(each.textContent ?? '') === text);
    return dropping(`(${selector})[normalize-space()!=${xpathString(text)}]`, same);
  }
  const onlyThis = () => {
    const item = column.roots[column.matches.findIndex((found) => found.includes(match))];
    if (wholeRow || column.field.all || !(item instanceof Element))
      return withFilter(selector, filterExcludingOne(wrong, others));
    // The filter describes the item and not the value, because other items may have the same price.
    const scope = `:scope${filterExcludingOne(item, column.roots.filter((each) => each !== item) as Element[])}`;
    return splitAlternatives(selector)
      .map((each) => (each.startsWith(':scope') ? scope + each.slice(6) : `${scope} ${each}`))
      .join(', ');
  };
  const filter = findExclusionFilter(wrong, right, candidates);
  if (!filter) return dropping(onlyThis(), [wrong]);
  const dropped = candidates.filter((each) => !matchesCss(each, filter));
  const alone = () => (dropped.length > 1 ? [narrowed(onlyThis(), 'Only that one')] : []);
  return { ...dropping(withFilter(selector, filter), dropped), alternatives: alone };
}

/**
 * Returns a filter for what sets the wrong match apart, if that is clear enough to exclude similar matches on every
 * page.
 */
function findExclusionFilter(wrong: Element, right: Element, all: Element[]): string | undefined {
  const filters = filtersBetween(right, wrong)
    .slice(0, 80)
    .map((filter) => {
      const dropped = all.flatMap((each, i) => (each.matches(filter.css) ? [] : i));
      return { ...filter, size: dropped.length, group: dropped.join() };
    });
  const named = filters.filter(({ cost }) => cost < COST.hashed);
  const fewestFirst = filters.toSorted((a, b) => a.size - b.size);
  const countEquivalentFilters = (group: string) => filters.filter((filter) => filter.group === group).length;
  const reason =
    named.find(({ css }) => css.startsWith(':not') && isAdvertName(css)) ??
    filters.find(({ by }) => by === 'container') ??
    fewestFirst.find(
      ({ size, group, by }) =>
        size > 1 &&
        size < all.length / 2 &&
        (countEquivalentFilters(group) > 2 || (by === 'own' && countEquivalentFilters(group) > 1)),
    ) ??
    // A filter that excludes a single item needs strong evidence, or it would drop every later item that lacks a price.
    named.find(({ size, by, group }) => size === 1 && (by === 'own' || countEquivalentFilters(group) > 2));
  return reason?.css;
}
