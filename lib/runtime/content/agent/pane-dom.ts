import { paneTitleOf } from '../../../page/detect/links/pane-control';
import { unclobbered } from '../../../page/dom/dom-clobbering';
import { holdsNoText } from '../../../page/dom/hidden';
import { nameWords } from '../../../page/dom/name-words';
import { textOf } from '../../../page/dom/text';
import { selfAndAncestors } from '../../../page/dom/traversal';
import { liveNodeOf } from '../../../page/select/flat-view';
import { labelOfControl } from '../../../page/values/account-action';

// These functions take nodes of the flat view, and ask the live page how they are drawn.

const DIALOGS = 'dialog, [role=dialog], [aria-modal=true], [popover]';
const CONTROLS = 'button, a, [role=button], input[type=button], [class*=close i], [aria-label]';
const CLOSE_WORDS =
  /^([×✕✖✗╳x]|(close|schlie(ß|ss)en|fermer|cerrar|chiudi|fechar|sluiten|stäng|zamknij|закрыть|閉じる|关闭|닫기)( (this )?(dialog|modal|window|panel|drawer|details|popup|preview|\(esc\)))?)$/i;

const BACK_WORDS =
  /^([←‹«<❮⬅]|\P{L}*((go )?back|(back|return) to (the |all )?(\p{L}+ )?(list|overview|search|catalog(ue)?|\p{L}+s)|zurück( zur (liste|übersicht))?|retour à la liste|volver|voltar|indietro|terug|назад|戻る|返回))$/iu;

const liveOf = (element: Element) => unclobbered(liveNodeOf(element));
const styleOf = (element: Element) => getComputedStyle(liveNodeOf(element));

/** Returns the dialog or drawer that the element lies in, unless the item lies in it too. */
export function popupAround(element: Element, item: Element): Element | undefined {
  const boxes = selfAndAncestors(element).filter((each) => !each.contains(item));
  return boxes.find((each) => each.matches(DIALOGS)) ?? boxes.findLast((each) => styleOf(each).position === 'fixed');
}

/** False also for an element that is folded to no height, or lies in a popup that is faded out or off the screen. */
export function isShown(element: Element): boolean {
  const boxes = selfAndAncestors(element).map((each) => ({ live: liveOf(each), style: styleOf(each) }));
  const drawn = boxes.find(({ style }) => style.display !== 'contents');
  if (!drawn?.live.checkVisibility({ visibilityProperty: true })) return false;
  return !boxes.slice(0, -2).some(({ live, style }) => {
    if (style.position !== 'fixed') return style.overflowY === 'hidden' && style.height === '0px';
    const { left, right, top, bottom, width, height } = live.getBoundingClientRect();
    const isOutside = left >= innerWidth - 1 || right <= 1 || top >= innerHeight - 1 || bottom <= 1;
    return style.opacity === '0' || (width > 0 && height > 0 && isOutside);
  });
}

export function textNodesIn(root: Node): Text[] {
  if (root instanceof Text) return [root];
  const texts: Text[] = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const text = walker.currentNode as Text;
    if (text.data.trim() && !holdsNoText(text.parentElement as Element)) texts.push(text);
  }
  return texts;
}

export const paddedWordsOf = (text: string) =>
  ` ${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(' ') ?? ''
  } `;

export const wordsIn = (root: Node) =>
  paddedWordsOf(
    textNodesIn(root)
      .map(({ data }) => data)
      .join(' '),
  );

export const shownWordsIn = (root: Element) =>
  paddedWordsOf(
    textNodesIn(root)
      .flatMap((text) => (isShown(text.parentElement as Element) ? text.data : []))
      .join(' '),
  );

/** Returns the words by which a pane may name the item. They are padded, so that "Lamp 1" is not found in "Lamp 10". */
export function titleWordsOf(item: Element): string | undefined {
  const title = paneTitleOf(item);
  return title && textOf(title) ? wordsIn(title) : undefined;
}

/** Returns the shown controls that neither send a form nor go to another address. */
const localControlsIn = (root: Element) =>
  [...root.querySelectorAll(CONTROLS)].filter(
    (control) =>
      !control.matches('form:not([method=dialog]) button:not([type=button])') &&
      !control.matches('a[href]:not([href^="#"], [href^="javascript:" i], [href=""])') &&
      !control.querySelector('button, a') &&
      isShown(control),
  );

/** Returns the control that brings the list back, for a pane that has taken its place. */
export function backControlOf(pane: Element): Element | undefined {
  const saysBack = (control: Element) => {
    const label = labelOfControl(control).trim();
    return label ? BACK_WORDS.test(label) : /\bback\b/.test(nameWords(control));
  };
  const controls = selfAndAncestors(pane).slice(0, 3).flatMap(localControlsIn);
  return controls.find(saysBack) ?? closeControlIn(pane);
}

/** Returns the control that only closes the popup. Its words decide, since an OK button may well dismiss it too. */
export function closeControlIn(popup: Element): Element | undefined {
  const controls = localControlsIn(popup).filter((control) => {
    const label = labelOfControl(control).trim();
    const saysClose = label ? CLOSE_WORDS.test(label) : /\bclose\b/.test(nameWords(control));
    // A cross on a tag or a line of an order removes that.
    const removes = /remove|delete/i.test(
      `${control.getAttribute('class')} ${control.getAttribute('aria-label')} ${control.getAttribute('title')}`,
    );
    return saysClose && !removes;
  });
  const worded = controls.find((control) => labelOfControl(control).trim().length > 1);
  return worded ?? (controls.length === 1 ? controls[0] : undefined);
}
