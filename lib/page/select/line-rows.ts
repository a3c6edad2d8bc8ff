import { memoize } from '../dom/dom-cache';
import { wholeFileNameOf } from '../dom/file-name';
import { childrenOf, elementOf } from '../dom/traversal';
import { cssString } from './css-syntax';
import { liveNodeOf } from './flat-view';
import { type LineCell, type LineGrid, type LineLayout, splitIntoCells, textOfCell } from './line-cells';
import { runsIn, textLinesOf } from './text-lines';

// Lines of bare text have no elements of their own. `:lines` therefore builds a table of them outside the document, so
// that `:column()`, links and every other way of reading a table work on them, and the page stays as it is.

/** Where a row or a cell of such a table comes from. */
export interface LineSource {
  host: Element;
  layout: LineLayout;
  cells: LineCell[];
}

const sources = new WeakMap<Node, LineSource>();
/** A tab's items are known by their elements, so the rows are built again only when the text changes. */
const built = new WeakMap<Element, { html: string; tables: Map<string, HTMLTableElement> }>();

/** Returns the source of a node that `:lines` has made, and nothing for a node of the page. */
export function lineSourceOf(node: Node): LineSource | undefined {
  const part = node.isConnected ? null : elementOf(node)?.closest('td, th, tr');
  return part ? sources.get(part) : undefined;
}

export const linesPseudoFor = (layout: LineLayout) =>
  layout === 'whole'
    ? ':lines'
    : `:lines(${typeof layout === 'string' ? layout : layout.mark === '\t' ? 'tab' : cssString(layout.mark)})`;

export function parseLineLayout(argument: string): LineLayout {
  const text = argument.trim();
  if (!text) return 'whole';
  if (text === 'aligned' || text === 'blocks') return text;
  const mark = text === 'tab' ? '\t' : /^(["'])(.+)\1$/s.exec(text)?.[2]?.replace(/\\(.)/g, '$1').trim();
  if (!mark) throw new RangeError(':lines takes aligned, blocks, tab or a mark in quotes');
  return { mark };
}

export function lineTableOf(host: Element, layout: LineLayout): HTMLTableElement {
  const html = htmlOf(host);
  if (built.get(host)?.html !== html) built.set(host, { html, tables: new Map() });
  const { tables } = built.get(host) as { tables: Map<string, HTMLTableElement> };
  const key = linesPseudoFor(layout);
  if (!tables.has(key)) tables.set(key, buildTable(host, layout));
  return tables.get(key) as HTMLTableElement;
}

const htmlOf = memoize((host: Element) => host.innerHTML);

/** Returns a row for each line that is neither the header nor a heading. */
export const lineRowsOf = (host: Element, layout: LineLayout): Element[] =>
  childrenOf(lineTableOf(host, layout).tBodies[0] as Element).filter(
    (row) => !row.firstElementChild?.hasAttribute('colspan'),
  );

function buildTable(host: Element, layout: LineLayout): HTMLTableElement {
  const { header, rows } = splitIntoCells(textLinesOf(host), layout);
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header?.length ?? 1);
  const create = (tag: string) => host.ownerDocument.createElementNS('http://www.w3.org/1999/xhtml', tag);
  const rowOf = (cells: NonNullable<LineGrid['header']>, tag: string, length: number) => {
    const row = create('tr');
    const note = (part: Element, all: typeof cells) =>
      sources.set(part, { host, layout, cells: all.filter((each) => typeof each === 'object') });
    note(row, cells);
    for (let i = 0; i < length; i++) {
      const [cell, element] = [cells[i], row.appendChild(create(tag))];
      note(element, [cell]);
      if (typeof cell === 'string' || tag === 'th') element.append(typeof cell === 'string' ? cell : textOfCell(cell));
      else if (cell) element.append(...contentOf(cell));
    }
    return row;
  };
  const table = create('table') as HTMLTableElement;
  if (header) table.createTHead().append(rowOf(header, 'th', width));
  const body = table.createTBody();
  for (const { cells, isHeading } of rows) {
    const row = body.appendChild(rowOf(cells, 'td', isHeading ? 1 : width));
    if (isHeading) row.firstElementChild?.setAttribute('colspan', String(Math.max(2, width)));
  }
  return table;
}

/** Returns a cell's text, with a copy of each link in it. */
function contentOf({ line, span: [from, to] }: LineCell): (Element | string)[] {
  const content: (Element | string)[] = [];
  let at = from;
  for (const [link, runs] of Map.groupBy(runsIn(line, [from, to]), (run) => run.link)) {
    const [first, last] = [runs[0], runs.at(-1)];
    if (!link || !first || !last) continue;
    const [start, end] = [Math.max(from, first.start), Math.min(to, last.start + last.length)];
    // Its attributes tell whether a link is an action.
    const copy = link.cloneNode() as Element;
    copy.append(wholeFileNameOf(link) ?? line.text.slice(start, end));
    content.push(line.text.slice(at, start), copy);
    at = end;
  }
  return [...content, line.text.slice(at, to)].filter(Boolean);
}

/** Returns the stretch of the live page that a row or a cell of lines stands for. */
export function rangeOfLines({ cells }: LineSource): Range {
  const points = cells.flatMap(({ line, span }) =>
    runsIn(line, span).flatMap(({ node, offset, start, length }) =>
      span.map((at): [Text, number] => [
        liveNodeOf(node),
        Math.min(liveNodeOf(node).length, offset + Math.min(length, Math.max(0, at - start))),
      ]),
    ),
  );
  const [range, first, last] = [document.createRange(), points[0], points.at(-1)];
  if (first && last) {
    range.setStart(...first);
    range.setEnd(...last);
  }
  return range;
}

/** Returns the first text of the page that a row or a cell of lines is made of. */
export const sourceTextOf = ({ cells: [cell], host }: LineSource) =>
  (cell && runsIn(cell.line, cell.span)[0]?.node) ?? host;
