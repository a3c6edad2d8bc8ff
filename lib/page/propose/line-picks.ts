import { isOneOf } from '../../core/base/collections';
import { lineLayoutOf, lineRowsAround } from '../detect/lists/line-lists';
import { withDomCache } from '../dom/dom-cache';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import type { LineCell } from '../select/line-cells';
import { lineSourceOf, lineTableOf, sourceTextOf } from '../select/line-rows';
import { runsIn } from '../select/text-lines';
import { findEnclosingScope } from './enclosing-scope';
import type { PickContext } from './proposal';
import { resolveScopes } from './resolved-scopes';

const MIN_PLAIN_LINES = 3;
/** Inline markup around a line's text lies within this many levels of the element that has the lines. */
const MAX_INLINE_DEPTH = 4;

const hostsAround = (node: Node) => selfAndAncestors(elementOf(node)).slice(0, MAX_INLINE_DEPTH);

/** Returns the cell of a table of bare lines that shows this place in a text. */
export function lineCellAt(text: Text, findOffset: () => number): Element | undefined {
  return withDomCache(() => {
    const host = hostsAround(text).find(lineLayoutOf);
    const layout = host && lineLayoutOf(host);
    return layout ? cellAt(lineTableOf(host, layout), text, findOffset()) : undefined;
  });
}

function cellAt(table: Element, text: Text, at?: number): Element | undefined {
  const shows = ({ line, span }: LineCell) =>
    runsIn(line, span).some(({ node, offset, start, length }) => {
      const place = at === undefined ? span[0] : start + at - offset;
      return (
        node === text &&
        (at === undefined || (at >= offset && at <= offset + length)) &&
        place >= span[0] &&
        place <= span[1]
      );
    });
  return table
    .querySelectorAll('td, th')
    .values()
    .find((cell) => lineSourceOf(cell)?.cells.some(shows));
}

/** Returns the page's own node in place of a cell of lines, where the pick is not about those lines as rows. */
export function outsideLines(target: Element | Text, { aim, page, document }: PickContext): Element | Text {
  const source = lineSourceOf(target);
  if (!source) return target;
  const isInItem = () => findEnclosingScope(source.host, resolveScopes(page, [document])).path.length > 0;
  if (isOneOf(aim.at, 'column', 'repick', 'link') && !isInItem()) return target;
  const text = sourceTextOf(source);
  return source.host.localName !== 'pre' && text.parentElement === source.host ? text : elementOf(text);
}

/** Returns the rows of bare lines that a click may mean, with its cell. They are `isRegular` if they have columns. */
export function linesAround(
  target: Element | Text,
): { cell: Element; item: Element; items: Element[]; isRegular: boolean } | undefined {
  const source = lineSourceOf(target);
  const host =
    source?.host ??
    hostsAround(target)
      .slice(0, 2)
      .find((each) => each.matches('pre, :has(> br ~ br)'));
  const items = host ? lineRowsAround(host, source?.layout ?? 'whole') : [];
  const table = items[0]?.closest('table');
  const own = source ? elementOf(target) : target instanceof Text && table && cellAt(table, target);
  const cell = own || items[0]?.firstElementChild;
  const item = cell?.closest('tr');
  return cell && item && (source || items.length >= MIN_PLAIN_LINES)
    ? { cell, item, items, isRegular: !!source }
    : undefined;
}
