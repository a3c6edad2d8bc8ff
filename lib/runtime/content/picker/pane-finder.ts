import { maxBy } from '../../../core/base/collections';
import { isOwnPane } from '../../../core/recipe/panes';
import type { List, PageType } from '../../../core/recipe/schema';
import { selfAndAncestors } from '../../../page/dom/traversal';
import { selectItems } from '../../../page/extract/scope-reader';
import { type FlatView, liveNodeOf } from '../../../page/select/flat-view';
import { openPanes, paneContentOf, selectPanes } from '../../../page/select/panes';
import { isOpen } from '../agent/opened-item';
import { isShown, popupAround, shownWordsIn, textNodesIn, titleWordsOf, wordsIn } from '../agent/pane-dom';

const PASSING = '[role=alert], [role=status], [role=tooltip], [role=menu], [role=alertdialog], gleaner-picker';
/** Less text than this is a counter or a tick, and no details. */
const MIN_PANE_TEXT = 4;

export interface FoundPane {
  pane: Element;
  item: Element;
  items: Element[];
  /** The text that the click has brought. */
  text: string;
}

/** Finds what a click in an item opens, by the text that appears, and knows which item an open pane belongs to. */
export class PaneFinder {
  private clicked?: { index: number; words: string };

  constructor(private readonly view: () => FlatView) {}

  /** Must be called before the click. Returns a function that looks for the pane. */
  watch(list: List, item: Element, control: Element): () => FoundPane | undefined {
    const index = selectItems(this.view().document, list).indexOf(item);
    const liveControl = liveNodeOf(control);
    const itemWords = shownWordsIn(item);
    const before = new Map(this.shownParts().map((node) => [liveNodeOf(node), node.textContent]));
    const count = selectItems(this.view().document, list).length;
    return () => {
      const items = selectItems(this.view().document, list);
      const now = items[index];
      if (!now) return;
      const anchor = (liveControl.isConnected && this.view().toViewNode(liveControl)) || undefined;
      const texts = new Map<Element, string>();
      for (const node of this.shownParts()) {
        if (before.get(liveNodeOf(node)) === node.textContent) continue;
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

  /** Notes which items' panes are open. A shared pane belongs to the item that was clicked, or else to the one it names. */
  noteOpenPanes({ lists = [] }: PageType): void {
    openPanes.clear();
    for (const list of lists) {
      const { pane: selector } = list;
      const items = selector ? selectItems(this.view().document, list) : [];
      for (const item of isOwnPane(selector) ? items : items.slice(0, 1)) {
        const pane = selectPanes(item, selector as string).findLast(isOpen);
        const owner = pane && (isOwnPane(selector) ? item : this.ownerOf(pane, items));
        if (owner) openPanes.set(owner, pane);
      }
    }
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
