import { tidy } from '../dom/text';

const LEFT_OUT = new Set(['script', 'style', 'noscript']);

/** Every word in an element, shown or not, a text for each stretch between two `<br>`. White space is as in the markup. */
function stretchesOf(root: Element): string[] {
  const stretches = [''];
  const visit = (parent: Element) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) stretches[stretches.length - 1] += node.data;
      else if (node instanceof Element && node.localName === 'br') stretches.push('');
      else if (node instanceof Element && !LEFT_OUT.has(node.localName)) visit(node);
    }
  };
  visit(root);
  return stretches;
}

export const rawTextOf = (element: Element) => stretchesOf(element).join('\n').trim();

export const allTextOf = (element: Element) => stretchesOf(element).map(tidy).join('\n').trim();

/** The matches as the JSON of a list: for each, its text under `name`, and perhaps an attribute. */
export function groupOf(elements: Element[], name: string, attribute?: string): string | null {
  const entry = (element: Element) => ({
    [name]: tidy(element.textContent ?? ''),
    ...(attribute && { [`${name}-${attribute}`]: element.getAttribute(attribute) ?? undefined }),
  });
  return elements.length ? JSON.stringify(elements.map(entry)) : null;
}
