import { parseRead } from '../../core/recipe/read';
import { textOfNodes } from '../dom/lines';
import { elementOf, selfAndAncestors } from '../dom/traversal';
import { contactIn } from './contact/contacts';
import { lineIn } from './line-value';

/** Returns the contact value or the line that a `read` takes from a match, with the nodes that show it. */
export function readPart(
  match: Node,
  read: string | undefined,
  base: string,
): { value: string; nodes: Node[] } | undefined {
  const parsed = parseRead(read);
  if (!(match instanceof Element)) return;
  if (parsed.kind === 'contact') return contactIn(match, parsed.part, base);
  return parsed.kind === 'line' ? lineIn(match, parsed.which, base) : undefined;
}

/** Returns the one node that stands for a part on the page: its link, the element that has only it, or its text. */
export function nodeOfPart(nodes: Node[]): Node | undefined {
  const texts = nodes.filter((node) => /[\p{L}\d]/u.test(node.nodeValue ?? ''));
  const last = texts.at(-1) ?? nodes.find((node) => node instanceof Element);
  if (!last) return;
  const whole = selfAndAncestors(elementOf(last)).find((each) => texts.every((text) => each.contains(text)));
  const squeezed = (text: string) => text.replace(/[^\p{L}\d]/gu, '');
  const hasNoMore = whole && squeezed(whole.textContent ?? '') === squeezed(textOfNodes(texts));
  return hasNoMore ? whole : (elementOf(last).closest('a:not(:has(br))') ?? last);
}
