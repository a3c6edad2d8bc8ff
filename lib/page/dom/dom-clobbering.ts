// A form has a property for each of its controls, and that hides the DOM's own: with <input name="id">, `form.id` is the
// input. Chrome offers no way to turn this off. In the page's own world, a document's pictures and forms do the same to it.

const CLOBBERING_TAGS = /^(button|fieldset|img|input|object|output|select|textarea)$|-/;
const NAME_ATTRIBUTES = ['id', 'name'];
/** A form ignores an attribute in this namespace. `getAttribute` and `innerHTML` treat it as any other. */
const UNCLOBBERED_NAMESPACE = 'urn:gleaner:disarmed';

/** Whether a control of this name would hide something that is read of any element. */
export const isClobberingName = (name: string) => name in Element.prototype || name === 'style';

/** Attributes that `disarm` may have moved, which a selector must then find in any namespace. */
export const isNameAttribute = (attribute: string) => NAME_ATTRIBUTES.includes(attribute);

const isClobberingAttribute = ({ name, value }: Attr) => isNameAttribute(name) && isClobberingName(value);

const isClobberingControl = (element: Element) =>
  !(element instanceof HTMLFormElement) &&
  CLOBBERING_TAGS.test(element.localName) &&
  NAME_ATTRIBUTES.some((name) => isClobberingName(element.getAttribute(name) ?? ''));

/** The controls whose names hide a property of their form. The parser can give a form controls that lie outside it. */
export function findClobberingControls(root: ParentNode): Element[] {
  return root.querySelector('form') ? [...root.querySelectorAll('[*|name], [*|id]')].filter(isClobberingControl) : [];
}

/** Keeps an element from hiding a property of its form. It is only for Gleaner's own copy of a page. */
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

/** For reading a property of a live page's node, which must not be changed. The result is not itself a node. */
export function unclobbered<T extends Node>(node: T): T {
  return node instanceof HTMLFormElement || node instanceof Document ? (new Proxy(node, FROM_PROTOTYPE) as T) : node;
}
