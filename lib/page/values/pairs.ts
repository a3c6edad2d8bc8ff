import { cellOf } from '../dom/footnotes';
import { isUnread, textOf, tidy } from '../dom/text';
import { childrenOf, isAmong } from '../dom/tree';

const LONGEST_LABEL = 80;
const IN_TEXT = /^([^:：\n]{1,40})(?::\s|：)\s*(\S.*)$/s;

/** A label and its value as one raw value. No label holds a tab. */
export function pair(label: string, value: string): string | undefined {
  const name = tidy(label).replace(/\s*[:：]$/, '');
  return name && value ? `${name}\t${value}` : undefined;
}

export function unpair(raw: string): [label: string, value: string] {
  const at = raw.indexOf('\t');
  return [raw.slice(0, Math.max(at, 0)), raw.slice(at + 1)];
}

/** The labels and values in a block: rows of a table, terms of a `dl`, or lines that are each a label and a value. */
export function pairsIn(block: Element): string[] {
  const parts = [block, ...block.querySelectorAll('*')];
  const taken = new Set<Element>();
  const isMarkedUp = parts.some((part) => part.matches('tr, dt'));
  const found = parts.flatMap((part) => {
    if (isUnread(part)) taken.add(part);
    if (isAmong(part, taken) || (isMarkedUp && !part.matches('tr, dt'))) return [];
    const own = part.matches('tr') ? inRow(part) : part.matches('dt') ? underTerm(part) : inLine(part);
    if (own.length) taken.add(part);
    return own;
  });
  let above = '';
  return found.flatMap(([label, value]) => {
    // A value without a label goes on from the one above.
    above = label || above;
    return (above.length <= LONGEST_LABEL && pair(above, value)) || [];
  });
}

type Found = [label: string, value: string][];

function inRow(row: Element): Found {
  const cells = childrenOf(row).filter((cell) => !isUnread(cell) && textOf(cell) !== ':');
  const isHeader = row.parentElement?.localName === 'thead' || cells.every((cell) => cell.localName === 'th');
  if (isHeader || row.querySelector('table table, :scope > * > table')) return [];
  // A group's name may stand at the left of its first row.
  if (cells.length % 2 && cells.length > 2 && (cells[0] as HTMLTableCellElement).rowSpan > 1) cells.shift();
  const texts = cells.map(cellOf);
  const alternates =
    cells.length % 2 === 0 && cells.every((cell, i) => i % 2 || cell.localName === cells[0]?.localName);
  if (alternates) return texts.flatMap((label, i): Found => (i % 2 ? [] : [[label, texts[i + 1] ?? '']]));
  return cells.length > 1 ? [[texts[0] ?? '', texts.slice(1).filter(Boolean).join('\n')]] : [];
}

/** Terms in a row share their descriptions. */
function underTerm(term: Element): Found {
  const values: string[] = [];
  let at = term.nextElementSibling;
  while (at?.localName === 'dt') at = at.nextElementSibling;
  for (; at?.localName === 'dd'; at = at.nextElementSibling) values.push(cellOf(at));
  return [[cellOf(term), values.filter(Boolean).join('\n')]];
}

function inLine(line: Element): Found {
  const parts = [...line.childNodes].filter((node) =>
    /[\p{L}\p{N}✓✔✗✘]/u.test(node instanceof Element ? textOf(node) : node instanceof Text ? node.data : ''),
  );
  const [first] = parts;
  const lines = cellOf(line).split('\n');
  const inText = lines.map((each) => IN_TEXT.exec(each));
  if (inText[0] && (lines.length === 1 || line.querySelector(':scope > br')))
    return inText.map((found, i) => [found?.[1] ?? '', found?.[2] ?? lines[i] ?? '']);
  const label = first instanceof Element && !first.matches('li, h1, h2, h3') && parts.length === 2 ? cellOf(first) : '';
  // Two lines side by side are not a label and its value.
  const holdsPair = first instanceof Element && label && (first.childElementCount > 1 || IN_TEXT.test(label));
  if (
    !label ||
    label.includes('\n') ||
    holdsPair ||
    ((parts[1] as Element).childElementCount > 1 && (parts[1] as Element).querySelector(':scope > * > * + *'))
  )
    return [];
  return [
    [
      label,
      lines
        .join('\n')
        .slice(label.length)
        .replace(/^\s*[:：]?\s*/, ''),
    ],
  ];
}
