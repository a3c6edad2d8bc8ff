import { sample } from '../../core/base/collections';
import { textOf } from '../dom/text';
import type { QueryRoot } from '../dom/traversal';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import { kindOf } from '../dom/value-kind';
import { gridOfRow } from '../select/aria-grid';
import { lineSourceOf } from '../select/line-rows';
import { selectElements } from '../select/select';
import { gridCellsOf } from '../select/table-grid';
import { columnNamesForRow, columnSelector, headerRowOf } from '../select/table-header';
import { isXPath } from '../select/xpath';
import { COST, cheapest, type SelectorCandidate, scoreWithPruning } from './costs';
import { disambiguateSiblings } from './disambiguate';
import { filterExcluding } from './filters';
import { findValueLabel, labelSelector } from './labels';
import { ownValueSelector } from './own-value';
import { candidateSelectors, pageCandidateSelectors, positionalSelector } from './paths';
import { compoundSelectorsOf, semanticNamesOf } from './simple-selectors';
import { findCounterparts, traitsOf } from './traits';
import { areNested } from './value-selector';

const MAX_SCORED_ITEMS = 80;
const MAX_REFINED_PATHS = 4;
/** A filter is chosen on this many correct matches, and is then scored like any other selector. */
const MAX_FILTER_SAMPLES = 240;

export interface GeneratedSelector {
  selector: string;
  /** True if the matches are several values of one kind, such as tags. */
  all?: true;
  /** The label by which the value is found. */
  label?: { text: string; sure: boolean };
}

/**
 * Returns a selector for the clicked value in `root` that finds the same value in each of `roots`, which are a list's
 * items or the page alone. The value may lie in a sibling that follows its item.
 */
export function fieldSelector(target: Element | Text, root: QueryRoot, roots: QueryRoot[]): GeneratedSelector {
  const element = elementOf(target);
  const others = [root, ...sample(roots, MAX_SCORED_ITEMS).filter((each) => each !== root)];
  const gridCell =
    root instanceof Element &&
    (gridOfRow(root) || lineSourceOf(root)) &&
    gridCellsOf(root).find((each) => each?.contains(element));
  if (gridCell) return selectorByColumn(target, gridCell, root, others);
  if (root instanceof Element && !root.contains(element)) return selectorInSibling(target, root, roots as Element[]);
  const own = root instanceof Element && areNested(roots) && ownValueSelector(target, root, roots as Element[]);
  if (own) return { selector: own };
  const cell = selfAndAncestors(element, root).at(-1);
  const isRow = root instanceof HTMLTableRowElement && !!cell && element !== root;
  if (isRow && headerRowOf(root) && hasSpans(root)) return selectorByColumn(target, cell, root, others);
  const near = findValueLabel(target, root);
  // In a wide table, the previous cell is not a label even if its text is the same in every row of this page.
  const label =
    isRow && near?.element.parentElement === root && root.cells.length > 2 && !/[:：]$/.test(textOf(near.element))
      ? undefined
      : near;
  const byLabel = label && labelSelector(label, root, others);
  if (byLabel?.label?.sure) return byLabel;
  if (element === root) return { selector: ':scope' };
  const generated = selectorByMarkup(element, root, others);
  const weak =
    root instanceof Element
      ? generated.all || !semanticNamesOf(element).length || /:\w/.test(generated.selector)
      : /:nth-| ~ /.test(generated.selector);
  return byLabel && weak ? byLabel : generated;
}

const hasSpans = (row: Element) =>
  !!row.closest('table')?.querySelector(':scope > tbody > tr > [rowspan]:not([rowspan="1"])');

/** Selects a cell with `:column()`, because cells that span rows, or that a grid does not draw, shift the others. */
function selectorByColumn(target: Element | Text, cell: Element, row: Element, rows: QueryRoot[]): GeneratedSelector {
  const step = columnSelector(
    gridOfRow(row) || lineSourceOf(row) ? columnNamesForRow(row) : [],
    gridCellsOf(row).indexOf(cell),
  );
  const inner = fieldSelector(
    target,
    cell,
    rows.flatMap((each) => selectElements(each, step)),
  );
  return inner.selector === ':scope' || isXPath(inner.selector)
    ? { selector: step }
    : { ...inner, selector: `${step} ${inner.selector}` };
}

function selectorByMarkup(element: Element, root: QueryRoot, roots: QueryRoot[]): GeneratedSelector {
  const traits = traitsOf(element, root);
  const groups = roots.map((each) => findCounterparts(element, traits, each));
  const baseSelector = bestSelectorFor(element, roots, groups);
  const ambiguous = groups.filter((group) => new Set(group.map(contentOf)).size > 1);
  const comesFirst = contentOf(groups[0]?.[0] ?? element) === contentOf(element);
  const unit = ambiguous[0] && repeatedUnit(element, root, ambiguous[0]);
  if (!unit || (comesFirst && (element.localName === 'img' || !textOf(element)))) {
    const first = selectElements(root, baseSelector)[0];
    return {
      selector: first && contentOf(first) === contentOf(element) ? baseSelector : positionalSelector(element, root).css,
    };
  }
  const unitTraits = traitsOf(unit, root);
  const units = unit === element ? groups : roots.map((each) => findCounterparts(unit, unitTraits, each));
  const narrowed = disambiguateSiblings(
    unit,
    unit === element ? baseSelector : bestSelectorFor(unit, roots, units),
    roots,
  );
  const found = roots
    .flatMap((each) => selectElements(each, narrowed.selector).slice(0, 1))
    .filter((each) => each !== unit);
  const inner = unit === element ? undefined : selectorByMarkup(element, unit, [unit, ...found]);
  const generated = inner ? { ...inner, ...narrowed, selector: `${narrowed.selector} ${inner.selector}` } : narrowed;
  const matches = selectElements(root, generated.selector);
  return (generated.all ? matches.includes(element) : matches[0] === element)
    ? generated
    : { selector: positionalSelector(element, root).css };
}

const contentOf = (element: Element) => textOf(element) || element.outerHTML;

/** Returns the element, or its ancestor, whose siblings hold the look-alike values. */
function repeatedUnit(element: Element, root: QueryRoot, [first, ...others]: Element[]): Element | undefined {
  const other = others.find((each) => first && contentOf(each) !== contentOf(first));
  const up = first && other ? selfAndAncestors(first).findIndex((each) => each.parentElement?.contains(other)) : -1;
  return selfAndAncestors(element, root)[up];
}

/**
 * Returns the best selector whose first match in each root is in that root's group. `roots[0]` contains the element.
 */
function bestSelectorFor(element: Element, roots: QueryRoot[], groups: Element[][]): string {
  const root = roots[0] as QueryRoot;
  const filled = groups.filter((group) => group.length).length;
  const score = (path: SelectorCandidate) => {
    const extraMatches: Element[] = [];
    let [wrong, missing, risky] = [0, 0, 0];
    for (const [i, each] of roots.entries()) {
      const [found, group = []] = [selectElements(each, path.css), groups[i]];
      const outside = found.filter((match) => !group.includes(match));
      if (found[0] && found[0] === outside[0]) wrong += i === 0 ? roots.length : 1;
      else if (!found.length && group.length) missing++;
      // An extra match is a risk, because it would take the value's place in an item that lacks the value.
      else if (outside.length) risky++;
      extraMatches.push(...outside.slice(0, 5));
    }
    const penalty = (wrong ? 25 : 0) + (missing ? 15 : 0) + (risky ? 10 : 0);
    return {
      ...path,
      extraMatches,
      total: path.cost + penalty + (150 * wrong + 100 * missing + 15 * risky) / filled,
    };
  };
  const paths = cheapest(
    root instanceof Document ? pageCandidateSelectors(element) : candidateSelectors(element, root),
    60,
  );
  const { scored, bound } = scoreWithPruning([...paths, positionalSelector(element, root)], score);
  const byTotal = (a: { total: number }, b: { total: number }) => a.total - b.total;
  const wanted = sample(groups.flat(), MAX_FILTER_SAMPLES);
  const likeliest = new Set([scored, scored.toSorted(byTotal)].flatMap((each) => each.slice(0, MAX_REFINED_PATHS)));
  const refined = [...likeliest].flatMap((path) => {
    if (!path.extraMatches.length || path.cost >= Math.min(COST.position, bound - COST.step - COST.testAttribute))
      return [];
    const reached = new Set(roots.flatMap((each) => selectElements(each, path.css)));
    const filter = filterExcluding(
      wanted.filter((each) => reached.has(each)),
      path.extraMatches,
    );
    return filter.css ? score({ css: path.css + filter.css, cost: path.cost + filter.cost }) : [];
  });
  return [...scored, ...refined].sort(byTotal)[0]?.css ?? ':scope';
}

/** Selects a value in a later sibling of its item, such as the `dd` of a `dt`. */
function selectorInSibling(target: Element | Text, item: Element, items: Element[]): GeneratedSelector {
  const sibling = selfAndAncestors(elementOf(target)).find(
    (each) => each.parentElement === item.parentElement,
  ) as Element;
  const after = (each: Element, css: string) => selectElements(each, css, items[items.indexOf(each) + 1]);
  const some = sample(items, MAX_SCORED_ITEMS);
  const steps = ['+ '];
  for (let at = item.nextElementSibling; at && at !== sibling; at = at.nextElementSibling) steps.push('* + ');
  const named = cheapest(compoundSelectorsOf(sibling, 2), 5).map(({ css }) => `~ ${css}`);
  const sure = named.find(
    (css) => after(item, css)[0] === sibling && some.every((each) => after(each, css).length < 2),
  );
  const step = sure ?? steps.join('') + sibling.localName;
  const inner = fieldSelector(
    target,
    sibling,
    some.flatMap((each) => after(each, step).slice(0, 1)),
  );
  // Terms in a row share one definition, which lies beyond the next item, where `+` and `~` stop.
  const sharesDefinition = (each: Element, i: number) => each.matches('dt') && each.nextElementSibling === items[i + 1];
  // A term without a price or a date just lacks one.
  const isDefinition = sibling.matches('dt + dd') && kindOf(textOf(sibling)) === 'words';
  if (inner.selector === ':scope' && isDefinition && items.some(sharesDefinition))
    return { selector: './self::dt/following-sibling::dd[1]' };
  if (inner.selector === ':scope') return { selector: step };
  if (!inner.label) return { ...inner, selector: `${step} ${inner.selector}` };
  return { ...inner, selector: `./following-sibling::*[${steps.length}]${inner.selector}` };
}
