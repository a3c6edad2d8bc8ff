import { maxBy } from '../../../core/base/collections';
import { isOwnPane } from '../../../core/recipe/panes';
import type { Field, List, PageType } from '../../../core/recipe/schema';
import { elementOf, selfAndAncestors } from '../../../page/dom/traversal';
import { selectItems } from '../../../page/extract/scope-reader';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import { openPanes, paneContentOf, selectPanes } from '../../../page/select/panes';
import { select } from '../../../page/select/select';
import { isOpen } from '../agent/opened-item';
import {
  backControlOf,
  isShown,
  popupAround,
  shownWordsIn,
  textNodesIn,
  titleWordsOf,
  wordsIn,
} from '../agent/pane-dom';

const PASSING = '[role=alert], [role=status], [role=tooltip], [role=menu], [role=alertdialog], gleaner-picker';
/** Less text than this is a counter or a tick, and no details. */
const MIN_PANE_TEXT = 4;

export interface FoundPane {
  pane: Element;
  item: Element;
  items: Element[];
  /** The text that the click has brought. */
  text: string;
  /** The control that brings the list back, if the pane has taken its place. */
  back?: Element;
}

/** Finds what a click in an item opens, by the text that appears, and knows which item an open pane belongs to. */
export class PaneFinder {
  private clicked?: { index: number; words: string };
  /** A copy of the pane that took the list's place, since the two are never shown together. */
  private replacement?: { index: number; pane: Element };

  constructor(private readonly view: () => FlatView) {}

  /** Must be called before the click. Returns a function that looks for the pane. */
  watch(list: List, item: Element, control: Element): () => FoundPane | undefined {
    const index = selectItems(this.view().document, list).indexOf(item);
    this.replacement = undefined;
    const liveControl = liveNodeOf(control);
    const itemWords = shownWordsIn(item);
    const before = new Map(this.shownParts().map((node) => [liveNodeOf(node), node.textContent]));
    const count = selectItems(this.view().document, list).length;
    const isNew = (node: Text | Element) => before.get(liveNodeOf(node)) !== node.textContent;
    return () => {
      const items = selectItems(this.view().document, list);
      const now = items[index];
      if (items.filter(isShown).length < count / 2) {
        const found = this.findReplacement(this.shownParts().filter(isNew), index);
        if (found || !now) return found && { ...found, item, items: [] };
      }
      if (!now) return;
      const anchor = (liveControl.isConnected && this.view().toViewNode(liveControl)) || undefined;
      const texts = new Map<Element, string>();
      for (const node of this.shownParts()) {
        if (!isNew(node)) continue;
        if (now.contains(node) && node instanceof Text && itemWords.includes(wordsIn(node))) continue;
        const box = boxAround(node.parentElement as Element, now, anchor);
        // A list that is drawn again has new text in every item, but an added row may be the pane.
        const isItem = box && box !== now && items.length === count && items.some((each) => box.contains(each));
        if (box && !isItem) texts.set(box, `${texts.get(box) ?? ''}${node.textContent || 'frame'}`);
      }
      const [pane, text = ''] =
        maxBy([...texts], ([box, { length }]) => length + (popupAround(box, now) ? 1e6 : 0)) ?? [];
      if (!pane || text.length < MIN_PANE_TEXT) return;
      const words = wordsIn(paneContentOf(pane));
      this.clicked = { index, words };
      return {
        pane,
        item: now,
        items: items.filter((each) => each === now || !pane.contains(each)),
        text: text + words,
      };
    };
  }

  private findReplacement(parts: Node[], index: number) {
    const [first] = parts;
    const pane =
      first &&
      selfAndAncestors(first.parentElement as Element).find((box) => parts.every((part) => box.contains(part)));
    const back = pane && backControlOf(pane);
    if (!pane || !back) return;
    this.replacement = { index, pane: pane.cloneNode(true) as Element };
    return { pane, back, text: wordsIn(pane) };
  }

  /** Notes which items' panes are open. A shared pane belongs to the item that was clicked, or else to the one it names. */
  noteOpenPanes({ lists = [] }: PageType): void {
    openPanes.clear();
    for (const list of lists) {
      const { pane: selector } = list;
      const items = selector ? selectItems(this.view().document, list) : [];
      const replaced = this.replacement && items[this.replacement.index];
      if (this.replacement && replaced) openPanes.set(replaced, this.replacement.pane);
      for (const item of isOwnPane(selector) ? items : items.slice(0, 1)) {
        const pane = selectPanes(item, selector as string).findLast(
          (each) => isOpen(each) && (isOwnPane(selector) || !each.contains(item)),
        );
        const owner = pane && (isOwnPane(selector) ? item : this.ownerOf(pane, items));
        if (owner) openPanes.set(owner, pane);
      }
    }
  }

  /** Returns the page's own fields that have an open item's value. A run reads these anew for each item. */
  fieldsInOpenPane(page: PageType): Field[] {
    const { document } = this.view();
    const list = page.lists?.find((each) => each.reveal && !each.pane);
    const items = list ? selectItems(document, list) : [];
    const [item] = items;
    const isInPane = (match: Node) => {
      const element = elementOf(match);
      const box = selfAndAncestors(element).findLast((each) => !each.contains(item as Element));
      return !!popupAround(element, item as Element) || (!!box && !!this.ownerOf(box, items));
    };
    return (
      (item &&
        page.fields?.filter(({ selector }) => selector && select(document, selector).slice(0, 1).some(isInPane))) ||
      []
    );
  }

  private ownerOf(pane: Element, items: Element[]): Element | undefined {
    const words = wordsIn(paneContentOf(pane));
    if (words === this.clicked?.words) return items[this.clicked.index];
    const named = items.filter((item) => words.includes(titleWordsOf(item) ?? '\n'));
    return maxBy(named, (item) => titleWordsOf(item)?.length ?? 0);
  }

  private shownParts(): (Text | Element)[] {
    const { body } = this.view().document;
    const shown = new Map<Element, boolean>();
    return [...textNodesIn(body), ...body.querySelectorAll('iframe')].filter((node) => {
      const parent = node instanceof Element ? node : (node.parentElement as Element);
      if (!shown.has(parent)) shown.set(parent, !parent.closest(PASSING) && isShown(parent));
      return shown.get(parent);
    });
  }
}

/** Returns the popup around the element, or else the largest box around it that leaves out the clicked control. */
function boxAround(element: Element, item: Element, control?: Element): Element | undefined {
  const popup = popupAround(element, item);
  if (popup) return popup;
  const details = control?.closest('summary')?.parentElement;
  if (details?.contains(element)) return details;
  const head = control && control !== item ? control : (item.firstElementChild ?? item);
  if (head.contains(element)) return;
  return selfAndAncestors(element).findLast((each) => !each.contains(head));
}
