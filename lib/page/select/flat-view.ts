import { findClobberingControls, preventClobbering, unclobbered } from '../dom/dom-clobbering';

/** A page as it is drawn, with the insides of its open shadow roots in place. Selectors and XPath cannot enter those. */
export interface FlatView {
  document: Document;
  /** The view's node for one of the page's or an earlier view's, if it is drawn. */
  toViewNode<T extends Node>(node: T): T | undefined;
  shadowRoots: ShadowRoot[];
}

const liveNodes = new WeakMap<Node, Node>();

/** The page's own node for one of any view's. */
export const liveNodeOf = <T extends Node>(node: T) => (liveNodes.get(node) ?? node) as T;

export function shadowRootsIn(root: Document | ShadowRoot): ShadowRoot[] {
  const roots: ShadowRoot[] = [];
  const elements = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (elements.nextNode()) {
    const { shadowRoot } = unclobbered(elements.currentNode as Element);
    if (shadowRoot) roots.push(shadowRoot, ...shadowRootsIn(shadowRoot));
  }
  return roots;
}

/**
 * Most pages are their own view. One with shadow roots, or with controls that hide a form's properties, gets a copy,
 * which must be made again when the page changes.
 */
export function createFlatView(page: Document): FlatView {
  const shadowRoots = shadowRootsIn(page);
  const needsCopy = shadowRoots.length > 0 || findClobberingControls(page).length > 0;
  if (!needsCopy || !page.documentElement) return { document: page, toViewNode: liveNodeOf, shadowRoots };
  return { ...copyFlatTree(page), shadowRoots };
}

export function copyFlatTree(page: Document): Omit<FlatView, 'shadowRoots'> {
  const flat = document.implementation.createHTMLDocument('');
  const copies = new Map<Node, Node>();
  const copyOf = (node: Node): Node => {
    const copy = flat.importNode(node);
    liveNodes.set(copy, node);
    copies.set(node, copy);
    if (copy instanceof Element) preventClobbering(copy);
    for (const child of flatTreeChildren(node)) copy.appendChild(copyOf(child));
    if (copy instanceof HTMLOptionElement) copy.defaultSelected = (node as HTMLOptionElement).selected;
    return copy;
  };
  flat.documentElement.replaceWith(copyOf(page.documentElement));
  return { document: flat, toViewNode: (node) => copies.get(liveNodeOf(node)) as typeof node | undefined };
}

function flatTreeChildren(node: Node): Node[] {
  const { childNodes } = (node instanceof Element && unclobbered(node).shadowRoot) || unclobbered(node);
  return [...childNodes].flatMap((child) =>
    child instanceof HTMLSlotElement && child.getRootNode() instanceof ShadowRoot
      ? child.assignedNodes({ flatten: true })
      : child,
  );
}

/** The parent in the page as it is drawn. */
export function flatTreeParent(node: Node): Element | null {
  const { assignedSlot, parentNode } = unclobbered(node as Element);
  const parent = assignedSlot ?? parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}
