import type { WayForward } from '../../../core/model/list-evidence';
import type { List, PageType } from '../../../core/recipe/schema';
import { baseUrlOf } from '../../../page/dom/link';
import { selfAndAncestors } from '../../../page/dom/traversal';
import { selectItems } from '../../../page/extract/scope-reader';
import { liveNodeOf } from '../../../page/select/flat-view';
import { selectElements } from '../../../page/select/select';
import { columnNamesForRow } from '../../../page/select/table-header';
import { isXPath } from '../../../page/select/xpath';
import { controlSelector } from '../../../page/selector-gen/control-selector';
import { accountActionOfClick } from '../../../page/values/account-action';
import { controlLabel, dispatchClick, isDisabled, isVisible } from './controls';
import { hashItemText } from './item-tracker';

const PANEL = '[role=tabpanel]';
/** These find the open panel in pages that hide the others by an attribute, and in those that do so by a class. */
const OPEN_PANELS = [`${PANEL}:not([hidden], [aria-hidden=true], [inert])`, `${PANEL}[class*=active]`];

/** Opens another tab of the tab list that holds a list, to find out whether it has other items of the same list. */
export class TabTrial {
  /** Returns undefined if the list is in no tab panel, or if the page type deals with the tabs itself. */
  static start(root: () => Document, page: PageType, collected: Set<number>): TabTrial | undefined {
    const [list] = page.lists ?? [];
    const items = list ? selectItems(root(), list) : [];
    const panel = items[0]?.closest(PANEL);
    const tabList = panel && items.every((item) => panel.contains(item)) && tabListOf(panel);
    const shape = items[0] && shapeOf(items[0]);
    if (!list || !tabList || !shape) return;
    const choosesTab = [...(page.steps ?? []), page.next ?? {}].some(
      ({ selector }) => selector && selectElements(root(), selector).some((match) => tabList.contains(match)),
    );
    const tabs = [...tabList.querySelectorAll('[role=tab]')];
    const selected = tabs.find((tab) => tab.ariaSelected === 'true');
    const others = tabs.filter((tab) => tab !== selected && isSafeToClick(tab));
    if (choosesTab || !selected || !others[0]) return;
    const within = controlSelector(tabList);
    const trial = new TabTrial(root, list, {
      tabsSelector: isXPath(within) ? `${within}//*[@role='tab']` : `${within} [role=tab]`,
      selectedIndex: tabs.indexOf(selected),
      labels: others.map(controlLabel),
      path: pathBetween(panel, items[0] as Element),
      shape,
      known: collected.union(new Set(items.map(hashItemText))),
    });
    dispatchClick(liveNodeOf(others[0]));
    return trial;
  }

  private constructor(
    private readonly root: () => Document,
    private readonly list: List,
    private readonly before: {
      tabsSelector: string;
      selectedIndex: number;
      labels: string[];
      /** The selector from the panel down to its items. */
      path: string;
      shape: string;
      known: Set<number>;
    },
  ) {}

  hasNewItems(): boolean {
    return this.shownItems().some((item) => !this.before.known.has(hashItemText(item)));
  }

  /** Opens the first tab again, and returns the way forward if the other one had new items. */
  end(): WayForward | undefined {
    const { tabsSelector, selectedIndex } = this.before;
    const way = this.hasNewItems() ? this.wayForward() : undefined;
    const tab = selectElements(this.root(), tabsSelector)[selectedIndex];
    if (tab) dispatchClick(liveNodeOf(tab));
    return way;
  }

  private wayForward(): WayForward {
    const { labels, tabsSelector, path } = this.before;
    const shown = this.shownItems();
    const selector = [this.list.selector, ...OPEN_PANELS.map((panel) => `${panel} > ${path}`)].find((each) => {
      const matches = selectItems(this.root(), { ...this.list, selector: each });
      return shown.every((item) => matches.includes(item)) && matches.every((match) => isVisible(liveNodeOf(match)));
    });
    return {
      kind: 'tabs',
      labels,
      ...(selector && { step: { do: 'click', selector: tabsSelector, each: 'tab' } }),
      ...(selector !== this.list.selector && { listSelector: selector }),
    };
  }

  /** The recipe's selector may be tied to the first panel, so the items are found by their place and shape. */
  private shownItems(): Element[] {
    const { path, shape } = this.before;
    return [...this.root().querySelectorAll(`${PANEL} > ${path}`)].filter(
      (item) => isVisible(liveNodeOf(item)) && !item.closest('thead') && shapeOf(item) === shape,
    );
  }
}

function tabListOf(panel: Element): Element | undefined {
  const tabs = [...panel.ownerDocument.querySelectorAll('[role=tablist] [role=tab]')];
  const tab =
    tabs.find(
      (each) =>
        (panel.id && each.getAttribute('aria-controls') === panel.id) ||
        (each.id && panel.getAttribute('aria-labelledby') === each.id),
    ) ?? tabs.findLast((each) => each.compareDocumentPosition(panel) === Node.DOCUMENT_POSITION_FOLLOWING);
  return tab?.closest('[role=tablist]') ?? undefined;
}

/** A tab that is a link to another page, or that submits a form, would take the list away. */
function isSafeToClick(tab: Element): boolean {
  const live = liveNodeOf(tab);
  const leaves = tab.closest('a[href]:not([href^="#"]), form button:not([type=button]), input');
  return (
    !leaves && isVisible(live) && !isDisabled(live) && !accountActionOfClick(tab, baseUrlOf(document, location.href))
  );
}

const nameOf = ({ localName, classList }: Element) =>
  classList[0] ? `${localName}.${CSS.escape(classList[0])}` : localName;

const pathBetween = (panel: Element, item: Element) =>
  selfAndAncestors(item)
    .filter((each) => each !== panel && panel.contains(each))
    .map(({ localName }) => localName)
    .reverse()
    .join(' > ');

/**
 * Returns what the items of one list have in common: their table's header, or their classes. Items with neither could
 * be any two tables or bullet lists, such as a product's specification and its delivery terms.
 */
function shapeOf(item: Element): string | undefined {
  const { childElementCount, firstElementChild } = item;
  if (item.localName === 'tr') {
    const header = columnNamesForRow(item).join('\n');
    return header.trim() ? `${childElementCount} ${header}` : undefined;
  }
  const names = [item, firstElementChild ?? []].flat().map(nameOf).join(' ');
  return names.includes('.') ? names : undefined;
}
