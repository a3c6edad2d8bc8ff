// A form has a property for each of its controls, and that hides the DOM's own: with <input name="id">, `form.id` is the
// input. Chrome offers no way to turn this off. In the page's own world, a document's pictures and forms do the same to it.

const LENDS_ITS_NAME = /^(button|fieldset|img|input|object|output|select|textarea)$|-/;
const NAMING = ['id', 'name'];
/** A form ignores an attribute in this namespace. `getAttribute` and `innerHTML` treat it as any other. */
const DISARMED = 'urn:gleaner:disarmed';

/** Whether a control of this name would hide something that is read of any element. */
export const hidesProperty = (name: string) => name in Element.prototype || name === 'style';

/** Attributes that `disarm` may have moved, which a selector must then find in any namespace. */
export const isNaming = (attribute: string) => NAMING.includes(attribute);

const isHiding = ({ name, value }: Attr) => isNaming(name) && hidesProperty(value);

const hides = (element: Element) =>
  !(element instanceof HTMLFormElement) &&
  LENDS_ITS_NAME.test(element.localName) &&
  NAMING.some((name) => hidesProperty(element.getAttribute(name) ?? ''));

/** The controls whose names hide a property of their form. The parser can give a form controls that lie outside it. */
export function hidingControls(root: ParentNode): Element[] {
  return root.querySelector('form') ? [...root.querySelectorAll('[*|name], [*|id]')].filter(hides) : [];
}

/** Keeps an element from hiding a property of its form. It is only for Gleaner's own copy of a page. */
export function disarm(element: Element): void {
  if (!hides(element)) return;
  const attributes = [...element.attributes];
  // The later attributes are set again too, to keep the markup's order.
  for (const attribute of attributes.slice(attributes.findIndex(isHiding))) {
    element.removeAttributeNode(attribute);
    if (isHiding(attribute)) element.setAttributeNS(DISARMED, attribute.name, attribute.value);
    else element.setAttributeNode(attribute);
  }
}

/** Parses a page or an XML file into a document that is safe to read. */
export function parseMarkup(text: string, type: DOMParserSupportedType): Document {
  const document = new DOMParser().parseFromString(text, type);
  hidingControls(document).forEach(disarm);
  return document;
}

const FROM_PROTOTYPE: ProxyHandler<Node> = {
  get(node, key) {
    const value = Reflect.get(Object.getPrototypeOf(node), key, node);
    return typeof value === 'function' ? value.bind(node) : value;
  },
};

/** For reading a property of a live page's node, which must not be changed. The result is not itself a node. */
export function builtIn<T extends Node>(node: T): T {
  return node instanceof HTMLFormElement || node instanceof Document ? (new Proxy(node, FROM_PROTOTYPE) as T) : node;
}
