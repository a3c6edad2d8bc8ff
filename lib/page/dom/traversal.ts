/** Returns the element and its ancestors, innermost first, up to but without `root`. */
export function selfAndAncestors(element: Element, root?: QueryRoot | null): Element[] {
  const elements: Element[] = [];
  for (let at: Element | null = element; at && at !== root; at = at.parentElement) elements.push(at);
  return elements;
}

/** True if the element is one of these nodes or lies inside one. */
export const isInsideAny = (element: Element, containers: ReadonlySet<Node>) =>
  selfAndAncestors(element).some((each) => containers.has(each));

/** Returns the child elements, several times faster than spreading `children` does. */
export function childrenOf(element: Element): Element[] {
  const children: Element[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

export const elementOf = (node: Node) => (node instanceof Element ? node : (node.parentElement as Element));

export type QueryRoot = Document | Element;

export function byDocumentOrder(a: Node, b: Node): number {
  return a === b ? 0 : b.compareDocumentPosition(a) & Node.DOCUMENT_POSITION_PRECEDING ? -1 : 1;
}

/** Returns the innermost element that holds all the items, which are in document order. */
export function containerOf(items: Element[]): Element {
  const last = items.at(-1) as Element;
  return selfAndAncestors(items[0] as Element).find((each) => each.contains(last)) as Element;
}
