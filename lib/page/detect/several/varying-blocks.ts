import type { Field } from '../../../core/recipe/schema';
import { styledHidingOf } from '../../dom/computed-style';
import { proseLength } from '../../dom/prose';
import { textOf } from '../../dom/text';
import { elementOf, selfAndAncestors } from '../../dom/traversal';
import { labelSelector } from '../../selector-gen/labels';
import { positionalSelector } from '../../selector-gen/paths';
import { isGenericName, suggestColumnName } from '../columns/column-name';
import { signsOf } from '../paging/control-signs';
import { hasOwnText, ownText, visibleChildren } from '../signals/content-parts';
import { zoneWeight } from '../signals/zones';
import { counterpartOf, templateNamesOf } from './counterparts';
import { findsJust, selectorAcross } from './selector-across';

const MAX_BLOCKS = 12;
const MAX_CAPTION_LENGTH = 40;
/** Lines up to this long may each be a value of their own. */
const MAX_VALUE_LENGTH = 80;
const FLOW = 'p, br, hr, ul, ol, blockquote, pre, figure, h2, h3, h4, h5, h6';
const NO_DATA = 'button, select, textarea, label, svg, nav, [role=button], [role=tablist], [class*=breadcrumb i]';

/** True for the page's content, which includes the header and the footer of its article. */
const isContent = (element: Element): boolean => {
  const edge = element.closest('article > :is(header, footer)');
  return zoneWeight(edge?.parentElement ?? element) === 1 && !element.matches(NO_DATA) && !styledHidingOf(element);
};

/** True for a line such as "Previous | 3 of 40 | Next", which differs on each page and is no data. */
function leadsToNeighbours(element: Element): boolean {
  if (textOf(element).length > MAX_VALUE_LENGTH || element.matches('body, main, :has(h1, h2, h3, p)')) return false;
  return [element, ...element.querySelectorAll('a')].some((link) => {
    const signs = link.matches('a[href]') && signsOf(link);
    return signs && (signs.hasRelNext || signs.hasNextLabel || signs.isBack);
  });
}

/**
 * Returns a field for each block of `own` that differs on the other pages, in page order. `taken` holds the nodes that are no
 * candidates, because a column or a list has them.
 */
export function findVaryingBlocks(own: Document, others: Document[], taken: Set<Node>): Field[] {
  const documents = [own, ...others];
  const holders = new Set([...taken].flatMap((node) => selfAndAncestors(elementOf(node))));
  const acrossPages = (element: Element) => documents.map((document) => counterpartOf(element, document));
  const present = (element: Element) => acrossPages(element).filter((each) => each !== undefined);
  const isConstant = (element: Element, read = textOf) =>
    present(element).length > 1 && new Set(present(element).map(read)).size === 1;
  const isCaption = (element: Element | null): boolean =>
    !!element &&
    isConstant(element) &&
    textOf(element).length <= MAX_CAPTION_LENGTH &&
    /^\p{L}[^\n]*[^.!?]$/u.test(textOf(element)) &&
    !element.matches('h1, a, :has(a, button)') &&
    // A plain paragraph that recurs is a greeting or the like.
    !(element.matches('p:not([class])') && hasOwnText(element) && !/[:：]$/.test(textOf(element)));
  const blocks: Field[] = [];

  /** Returns false if no selector holds on all pages. */
  function add(wanted: Element[][], isSeveral = false): boolean {
    const first = wanted[0]?.[0] as Element;
    const caption = isCaption(first.previousElementSibling) ? first.previousElementSibling : null;
    const label = caption && { element: caption, valueNode: first, target: first, sure: true };
    const holding = (selector?: string) => (selector && findsJust(selector, documents, wanted) ? selector : undefined);
    const byLabel = () => holding(label ? labelSelector(label, own, [own])?.selector : undefined);
    // A position is safe only among siblings that every page has.
    const siblings = new Set(wanted.map(([each]) => each?.parentElement?.childElementCount));
    const selector =
      (templateNamesOf(first).size ? undefined : byLabel()) ??
      selectorAcross(documents, wanted) ??
      byLabel() ??
      holding(siblings.size === 1 ? positionalSelector(first, own).css : undefined);
    if (!selector) return false;
    const name = caption ? textOf(caption).replace(/\s*[:：]$/, '') : nameOf(first, wanted.flat());
    blocks.push({ name, selector, ...(isSeveral && { all: true }) });
    return true;
  }

  /** True if the element's lines form one text. Short lines that every page has as many of are separate values. */
  function isOneText(element: Element): boolean {
    const children = visibleChildren(element);
    if (element.localName === 'body') return false;
    if (hasOwnText(element)) return !isConstant(element, ownText) || !children.length;
    const areNamedApart =
      children.length > 1 &&
      new Set(children.map(({ className }) => className).filter(Boolean)).size === children.length;
    if (!children.every(isLine) || areNamedApart) return false;
    const captions = children.filter(isCaption);
    if (captions.length) return captions.length > 1 && proseLength(element) > 0 && !element.matches('main');
    return !areValues(present(element).map(visibleChildren));
  }

  function visit(element: Element) {
    if (blocks.length >= MAX_BLOCKS || !textOf(element) || !isContent(element) || leadsToNeighbours(element)) return;
    if (taken.has(element) || present(element).length < 2 || isConstant(element)) return;
    if (!holders.has(element) && isOneText(element))
      return void add(acrossPages(element).map((each) => (each ? [each] : [])));
    const inSeries = SERIES.flatMap((css) => {
      const series = acrossPages(element).map((each) =>
        each ? visibleChildren(each).filter((child) => child.matches(css) && !isCaption(child)) : [],
      );
      const [mine = []] = series;
      const isOneValue =
        series.some(({ length }) => length > 1) &&
        !areValues(series) &&
        mine.every((each) => !holders.has(each) && each.className === mine[0]?.className) &&
        mine.some((each) => !isConstant(each));
      return isOneValue && add(series, true) ? mine : [];
    });
    for (const child of visibleChildren(element)) if (!inSeries.includes(child)) visit(child);
  }

  visit(own.body);
  return blocks;
}

const isLine = (element: Element) =>
  element.matches(FLOW) ||
  (element.matches(':is(li, div):not([class], [id])') && (hasOwnText(element) || !textOf(element)));

/** Matches paragraphs, or links such as tags, of which a page may have any number. */
const SERIES = ['p:not([class])', 'a[href]'];

const areValues = (lines: Element[][]) =>
  lines.every(({ length }) => length > 1 && length === lines[0]?.length) &&
  lines.flat().every((line) => textOf(line).length <= MAX_VALUE_LENGTH && !line.matches('li'));

function nameOf(element: Element, all: Element[]): string {
  const name = suggestColumnName(element, element.ownerDocument);
  const isLong = all.some((each) => textOf(each).length > MAX_VALUE_LENGTH && !each.matches('h1, h2, h3, h4'));
  if (name === 'title') return isLong ? 'description' : 'heading';
  return isGenericName(name) && isLong ? 'description' : name;
}
