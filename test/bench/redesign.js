// What a redesign does to a page. Each change follows from the seed and an element's tag and classes, as in a template.

export const KINDS = ['classes', 'wrappers', 'tags', 'order'];
const OTHER_TAGS = {
  div: 'section',
  section: 'div',
  article: 'div',
  p: 'div',
  span: 'em',
  strong: 'b',
  b: 'span',
  small: 'span',
  h2: 'h3',
  h3: 'h4',
  h4: 'div',
  h5: 'p',
  ul: 'div',
  ol: 'div',
  li: 'div',
  time: 'span',
  figure: 'div',
};
const RIGID = 'table, thead, tbody, tfoot, tr, td, th, dt, dd, li, source, option, svg *, picture > *';

function chance(...texts) {
  let state = 2166136261;
  for (const letter of texts.join(' ')) state = Math.imul(state ^ letter.codePointAt(0), 16777619);
  state = Math.imul(state ^ (state >>> 15), 2246822507);
  return ((state ^ (state >>> 13)) >>> 0) / 2 ** 32;
}

/** Gives, for a node of the old page, the one that stands for it. */
export function redesign(document, items, kinds, seed) {
  const all = [...document.body.querySelectorAll('*')];
  const parts = new Map(
    all.map((each) => [
      each,
      `${each.parentElement.localName}>${each.localName}.${each.classList[0]?.replace(/\d+/g, '')}`,
    ]),
  );
  for (const item of items) parts.set(item, 'item');
  const happens = (element, kind, share) => kinds.includes(kind) && chance(seed, kind, parts.get(element)) < share;
  const renamed = (name) => `x${chance(seed, name).toString(36).slice(2, 8)}`;
  const inItems = new Set(items.flatMap((item) => [item, ...item.querySelectorAll('*')]));
  const tables = new Set(items.flatMap((item) => (item.localName === 'tr' ? item.closest('table') : [])));
  const hasOwnText = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const successors = new Map();
  for (const element of all) {
    const isRow = element.localName === 'tr' && tables.has(element.closest('table'));
    const moves = isRow ? kinds.includes('order') : inItems.has(element) && happens(element, 'order', 0.5);
    if (moves && element.childElementCount > 1 && !hasOwnText(element) && !element.matches('dl, picture'))
      element.append(element.firstElementChild);
    if (kinds.includes('classes')) {
      if (element.classList.length) element.setAttribute('class', Array.from(element.classList, renamed).join(' '));
      if (element.id) element.id = renamed(element.id);
      // Every other redesign also drops the marks that tests and search engines use.
      if (seed % 2)
        for (const name of element.getAttributeNames())
          if (/^(item|data-(?!.*(src|lazy|original|bg)))/.test(name)) element.removeAttribute(name);
    }
    if (happens(element, 'wrappers', 0.3) && !element.matches(RIGID)) {
      const wrapper = document.createElement(
        element.matches('a, span, b, i, em, strong, small, time, img') ? 'span' : 'div',
      );
      wrapper.className = renamed(parts.get(element));
      element.replaceWith(wrapper);
      wrapper.append(element);
    }
    if (happens(element, 'tags', 0.6) && OTHER_TAGS[element.localName]) {
      const other = document.createElement(OTHER_TAGS[element.localName]);
      for (const attribute of element.attributes) other.setAttributeNode(attribute.cloneNode());
      other.append(...element.childNodes);
      element.replaceWith(other);
      successors.set(element, other);
    }
  }
  return (node) => successors.get(node) ?? node;
}
