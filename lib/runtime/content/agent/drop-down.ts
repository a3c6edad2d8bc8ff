// A custom drop-down is a combobox whose options exist only while it is open, often at the end of the page.

import { collapseWhitespace } from '../../../page/dom/whitespace';
import { flatTreeParent } from '../../../page/select/flat-view';

export const DROP_DOWN = '[role=combobox]:not(select), [aria-haspopup=listbox]';
const POPUP = '[role=listbox], [role=tree]';
const OPTION = '[role=option], [role=treeitem]';
const UNNAMED_OPTION = 'li, [role=listitem], [class*=option]';
/** A drop-down's box may hold its value, its arrow and its field this many levels apart. */
const MAX_BOX_DEPTH = 4;
const MAX_BOX_HEIGHT = 80;

/** A virtual list keeps a copy for screen readers, which has no width. */
const isShown = (element: Element) =>
  element.checkVisibility({ visibilityProperty: true }) && element.getBoundingClientRect().width > 1;

export const optionLabel = (option: Element) =>
  collapseWhitespace(option.textContent ?? '') || (option.getAttribute('aria-label') ?? '');

/** Returns the drop-down that a press on this element opens. */
export function dropDownAt(target: Element): Element | undefined {
  if (target.closest(`${POPUP}, ${OPTION}`)) return;
  let box: Element | null = target.closest(DROP_DOWN) ?? target;
  for (let depth = 0; box && depth <= MAX_BOX_DEPTH; depth++, box = flatTreeParent(box)) {
    if (box.matches(DROP_DOWN)) return box;
    const [inner, another] = box.querySelectorAll(DROP_DOWN);
    const hasOtherControl = box.querySelector('a[href], [type=submit], form button:not([type])');
    if (another || hasOtherControl || box.getBoundingClientRect().height > MAX_BOX_HEIGHT) return;
    if (inner) return inner;
  }
}

/** Returns the options that an open drop-down shows. */
export function shownOptionsOf(dropDown: Element): Element[] {
  const root = dropDown.getRootNode() as Document | ShadowRoot;
  const owners = [dropDown, ...dropDown.querySelectorAll('input')];
  const ids = owners.flatMap((each) =>
    ['aria-controls', 'aria-owns'].flatMap((name) => each.getAttribute(name)?.split(' ') ?? []),
  );
  const own = ids.flatMap((id) => root.getElementById(id) ?? []);
  if (dropDown.getAttribute('aria-expanded') === 'false' && own.length) return [];
  const popups = own.length ? own : [...document.querySelectorAll(POPUP)].filter(isShown).slice(-1);
  // A web component's options are its children.
  const host = root instanceof ShadowRoot ? [root.host] : [];
  for (const popup of [...popups, ...host]) {
    const named = [...popup.querySelectorAll(OPTION)];
    if (named.some(isShown)) return named.filter((each) => isShown(each) && !each.querySelector(OPTION));
    const unnamed = [...((named.length ? popup.parentElement : popup)?.querySelectorAll(UNNAMED_OPTION) ?? [])];
    const shown = unnamed.filter(isShown);
    if (shown.length)
      return shown.filter((each) => !each.parentElement?.closest(UNNAMED_OPTION)?.matches('[class*=option]'));
  }
  return [];
}
