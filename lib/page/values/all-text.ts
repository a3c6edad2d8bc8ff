import { collapseWhitespace } from '../dom/text';

const SKIPPED_TAGS = new Set(['script', 'style', 'noscript']);

/** Every word in an element, shown or not, a text for each stretch between two `<br>`. White space is as in the markup. */
function splitAtBreaks(root: Element): string[] {
  const stretches = [''];
  const visit = (parent: Element) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) stretches[stretches.length - 1] += node.data;
      else if (node instanceof Element && node.localName === 'br') stretches.push('');
      else if (node instanceof Element && !SKIPPED_TAGS.has(node.localName)) visit(node);
    }
  };
  visit(root);
  return stretches;
}

export const rawTextOf = (element: Element) => splitAtBreaks(element).join('\n').trim();

export const allTextOf = (element: Element) => splitAtBreaks(element).map(collapseWhitespace).join('\n').trim();

/** The matches as the JSON of a list: for each, its text under `name`, and perhaps an attribute. */
export function groupAsJson(elements: Element[], name: string, attribute?: string): string | null {
  const entry = (element: Element) => ({
    [name]: collapseWhitespace(element.textContent ?? ''),
    ...(attribute && { [`${name}-${attribute}`]: element.getAttribute(attribute) ?? undefined }),
  });
  return elements.length ? JSON.stringify(elements.map(entry)) : null;
}
