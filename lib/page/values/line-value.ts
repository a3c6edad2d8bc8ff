import { type Line, linesWithText, splitLabel } from '../dom/lines';
import { contactsIn } from './contact/contacts';

/** Returns the lines that only their place tells apart: those with no label, number to call, e-mail or web address. */
export function plainLinesOf(element: Element, base: string): Line[] {
  const taken = new Set(contactsIn(element, base).flatMap(({ kind, nodes }) => (kind === 'address' ? [] : nodes)));
  return linesWithText(element).filter(
    ({ text, nodes }) => !splitLabel(text) && !nodes.some((node) => taken.has(node)),
  );
}

/** Returns a line by its label, such as "Founded:", or by its place among the plain lines, such as "2" or "-1". */
export function lineIn(
  element: Element,
  which: string,
  base: string,
): { value: string; nodes: Line['nodes'] } | undefined {
  if (!which.endsWith(':')) {
    const line = plainLinesOf(element, base).at(Number(which) - (Number(which) > 0 ? 1 : 0));
    return line && { value: line.text, nodes: line.nodes };
  }
  for (const { text, nodes } of linesWithText(element)) {
    const { label, value } = splitLabel(text) ?? {};
    if (value && `${label}:`.toLowerCase() === which.toLowerCase()) return { value, nodes };
  }
}
