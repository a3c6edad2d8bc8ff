// A form has a property for each of its controls, which clobbers the DOM's own: with <input name="id">, `form.id` is
// the input. Chrome cannot turn this off. In the main world, images and forms clobber the document's properties too.

const CLOBBERING_TAGS = /^(button|fieldset|img|input|object|output|select|textarea)$|-/;
const NAME_ATTRIBUTES = ['id', 'name'];
/** A form ignores an attribute in this namespace. `getAttribute` and `innerHTML` treat it as any other. */
const UNCLOBBERED_NAMESPACE = 'urn:gleaner:disarmed';

/** True if a control with this name would clobber a property that every element has. */
export const isClobberingName = (name: string) => name in Element.prototype || name === 'style';

/** True for an attribute that `preventClobbering` may have moved, which a selector must then match in any namespace. */
export const isNameAttribute = (attribute: string) => NAME_ATTRIBUTES.includes(attribute);

const isClobberingAttribute = ({ name, value }: Attr) => isNameAttribute(name) && isClobberingName(value);

const isClobberingControl = (element: Element) =>
  !(element instanceof HTMLFormElement) &&
  CLOBBERING_TAGS.test(element.localName) &&
  NAME_ATTRIBUTES.some((name) => isClobberingName(element.getAttribute(name) ?? ''));

/** Returns the controls that clobber a form's property. The parser can give a form controls that lie outside it. */
export function findClobberingControls(root: ParentNode): Element[] {
  return root.querySelector('form') ? [...root.querySelectorAll('[*|name], [*|id]')].filter(isClobberingControl) : [];
}

/** Stops an element from clobbering its form. This changes the element, so it must never be used on a live page. */
export function preventClobbering(element: Element): void {
  if (!isClobberingControl(element)) return;
  const attributes = [...element.attributes];
  // The later attributes are set again too, to keep the markup's order.
  for (const attribute of attributes.slice(attributes.findIndex(isClobberingAttribute))) {
    element.removeAttributeNode(attribute);
    if (isClobberingAttribute(attribute))
      element.setAttributeNS(UNCLOBBERED_NAMESPACE, attribute.name, attribute.value);
    else element.setAttributeNode(attribute);
  }
}

/** Parses a page or an XML file into a document that is safe to read. */
export function parseMarkup(text: string, type: DOMParserSupportedType): Document {
  const document = new DOMParser().parseFromString(text, type);
  findClobberingControls(document).forEach(preventClobbering);
  return document;
}

const FROM_PROTOTYPE: ProxyHandler<Node> = {
  get(node, key) {
    const value = Reflect.get(Object.getPrototypeOf(node), key, node);
    return typeof value === 'function' ? value.bind(node) : value;
  },
};

/**
 * Returns a proxy that reads a live node's real properties without changing the page. The proxy is not itself a node.
 */
export function unclobbered<T extends Node>(node: T): T {
  return node instanceof HTMLFormElement || node instanceof Document ? (new Proxy(node, FROM_PROTOTYPE) as T) : node;
}
