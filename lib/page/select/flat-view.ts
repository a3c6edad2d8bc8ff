import { builtIn, disarm, hidingControls } from '../dom/named-elements';

/** A page as it is drawn, with the insides of its open shadow roots in place. Selectors and XPath cannot enter those. */
export interface View {
  document: Document;
  /** The view's node for one of the page's or an earlier view's, if it is drawn. */
  shown<T extends Node>(node: T): T | undefined;
  shadowRoots: ShadowRoot[];
}

const reals = new WeakMap<Node, Node>();

/** The page's own node for one of any view's. */
export const realOf = <T extends Node>(node: T) => (reals.get(node) ?? node) as T;

export function shadowRootsIn(root: Document | ShadowRoot): ShadowRoot[] {
  const roots: ShadowRoot[] = [];
  const elements = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (elements.nextNode()) {
    const { shadowRoot } = builtIn(elements.currentNode as Element);
    if (shadowRoot) roots.push(shadowRoot, ...shadowRootsIn(shadowRoot));
  }
  return roots;
}

/**
 * Most pages are their own view. One with shadow roots, or with controls that hide a form's properties, gets a copy,
 * which must be made again when the page changes.
 */
export function viewOf(page: Document): View {
  const shadowRoots = shadowRootsIn(page);
  const needsCopy = shadowRoots.length > 0 || hidingControls(page).length > 0;
  if (!needsCopy || !page.documentElement) return { document: page, shown: realOf, shadowRoots };
  return { ...flatCopy(page), shadowRoots };
}

export function flatCopy(page: Document): Omit<View, 'shadowRoots'> {
  const flat = document.implementation.createHTMLDocument('');
  const copies = new Map<Node, Node>();
  const copyOf = (node: Node): Node => {
    const copy = flat.importNode(node);
    reals.set(copy, node);
    copies.set(node, copy);
    if (copy instanceof Element) disarm(copy);
    for (const child of drawnChildren(node)) copy.appendChild(copyOf(child));
    if (copy instanceof HTMLOptionElement) copy.defaultSelected = (node as HTMLOptionElement).selected;
    return copy;
  };
  flat.documentElement.replaceWith(copyOf(page.documentElement));
  return { document: flat, shown: (node) => copies.get(realOf(node)) as typeof node | undefined };
}

function drawnChildren(node: Node): Node[] {
  const { childNodes } = (node instanceof Element && builtIn(node).shadowRoot) || builtIn(node);
  return [...childNodes].flatMap((child) =>
    child instanceof HTMLSlotElement && child.getRootNode() instanceof ShadowRoot
      ? child.assignedNodes({ flatten: true })
      : child,
  );
}

/** The parent in the page as it is drawn. */
export function drawnParent(node: Node): Element | null {
  const { assignedSlot, parentNode } = builtIn(node as Element);
  const parent = assignedSlot ?? parentNode;
  return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
}
