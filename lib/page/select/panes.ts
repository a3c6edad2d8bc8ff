import { selectorOf } from '../../core/recipe/field';
import { isOwnPane } from '../../core/recipe/panes';
import type { Field } from '../../core/recipe/schema';
import { textOf } from '../dom/text';
import type { QueryRoot } from '../dom/traversal';
import { frameRootOf } from './frames';
import { select, selectElements } from './select';

/** A pane with no more text than this around a frame has only a caption and controls of its own. */
const MAX_CAPTION_LENGTH = 80;

/** The pane that is open for each item in the person's tab. The preview reads a pane's columns for these items alone. */
export const openPanes = new Map<QueryRoot, Element>();

/** Returns the matches of a list's `pane`, whether or not they are open. */
export const selectPanes = (item: Element, pane: string) =>
  selectElements(isOwnPane(pane) ? item : item.ownerDocument, pane);

/** Returns the element in which a pane's fields are selected. That is its frame's body if it only holds a frame. */
export function paneContentOf(pane: Element): Element {
  const frame = pane.querySelector('iframe');
  return (frame && textOf(pane).length <= MAX_CAPTION_LENGTH && frameRootOf(frame)?.querySelector('body')) || pane;
}

export const selectInPane = (pane: Element | undefined, field: Pick<Field, 'selector'>) =>
  pane ? select(paneContentOf(pane), selectorOf(field)) : [];
