import { collapseWhitespace } from '../dom/whitespace';

const SKIPPED_TAGS = new Set(['script', 'style', 'noscript']);

/** Returns all the text in an element, hidden or not, split at each `<br>`. White space stays as in the markup. */
function splitAtBreaks(root: Element): string[] {
  const segments = [''];
  const visit = (parent: Element) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) segments[segments.length - 1] += node.data;
      else if (node instanceof Element && node.localName === 'br') segments.push('');
      else if (node instanceof Element && !SKIPPED_TAGS.has(node.localName)) visit(node);
    }
  };
  visit(root);
  return segments;
}

export const rawTextOf = (element: Element) => splitAtBreaks(element).join('\n').trim();

export const allTextOf = (element: Element) => splitAtBreaks(element).map(collapseWhitespace).join('\n').trim();

/** Returns the matches as a JSON array. Each entry has the text under `name`, and optionally an attribute. */
export function groupAsJson(elements: Element[], name: string, attribute?: string): string | null {
  const entry = (element: Element) => ({
    [name]: collapseWhitespace(element.textContent ?? ''),
    ...(attribute && { [`${name}-${attribute}`]: element.getAttribute(attribute) ?? undefined }),
  });
  return elements.length ? JSON.stringify(elements.map(entry)) : null;
}
