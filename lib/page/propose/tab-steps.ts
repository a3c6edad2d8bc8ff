import { count, shorten } from '../../core/base/text';
import type { List, PageType } from '../../core/recipe/schema';
import { anchorOf, baseUrlOf, linkUrlOf } from '../dom/link';
import { textOf } from '../dom/text';
import { controlSelector } from '../selector-gen/control-selector';
import { fieldSelector } from '../selector-gen/field-selector';
import { accountActionOfClick } from '../values/account-action';
import { changeScope } from './edit-page';
import type { EnclosingScope } from './enclosing-scope';
import type { PageEdit } from './proposal';
import { noProposal, type PickContext, type PickProposal } from './proposal';
import { matchesPerRoot } from './resolved-scopes';

// This file has the proposals that tell a run what to do in a real tab.

export function proposeReveal(
  element: Element,
  enclosing: EnclosingScope,
  { document, url, page }: PickContext,
): PickProposal {
  const control = element.closest('button, a, summary, [role=button]') ?? element;
  const address = anchorOf(control) === control && linkUrlOf(control, baseUrlOf(document, url));
  if (enclosing.path.length !== 1) return noProposal('Point at a button in one of the list’s items');
  if (address && !control.getAttribute('href')?.startsWith('#'))
    return noProposal('This is a link. Use “Open a link” for it');
  const { selector } = fieldSelector(control, enclosing.root, enclosing.roots);
  const matches = matchesPerRoot(enclosing.roots, { selector }).flat();
  const changed = changeScope(page, enclosing.path, (list) =>
    Object.assign(list, { reveal: selector } satisfies Partial<List>),
  );
  return {
    effect: 'take',
    label: `Click this in ${count(matches.length, 'item')}`,
    matches,
    clickAfterEdit: control,
    action: accountActionOfClick(control, baseUrlOf(document, url)),
    edit: { page: changed, message: 'A run will click it in each item. Now pick what it shows.' },
  };
}

export function proposeWait(element: Element, { page }: PickContext): PickProposal {
  const label = shorten(textOf(element), 30) || element.localName;
  // The element's text may depend on the search, so it is selected by its markup, like a column's value.
  const { selector } = fieldSelector(element, element.ownerDocument, [element.ownerDocument]);
  const steps = [...(page.steps ?? []), { do: 'wait', selector, label } as const];
  return {
    effect: 'take',
    label: 'Wait for this',
    matches: [element],
    edit: { page: { ...page, steps }, message: `A run will wait for “${label}”.` },
  };
}

export function proposeFrame(frame: Element, { page }: PickContext): PickProposal {
  if (page.fields || page.lists || page.links)
    return noProposal('A page’s columns come from the page or from one frame in it, not both');
  const edit = enterFrameEdit(page, controlSelector(frame));
  return { effect: 'take', label: 'Pick inside this frame', matches: [frame], edit };
}

export const enterFrameEdit = (page: PageType, frame: string): PageEdit => ({
  page: { ...page, frame: [...(page.frame ?? []), frame] },
  message: 'You are now picking inside the frame.',
});
