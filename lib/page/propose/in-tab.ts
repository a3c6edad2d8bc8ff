import { count, shorten } from '../../core/base/words';
import type { List, PageType } from '../../core/recipe/schema';
import { anchorOf, baseOf, linkOf } from '../dom/link';
import { textOf } from '../dom/text';
import { controlSelector } from '../selector-gen/control-selector';
import { fieldSelector } from '../selector-gen/field-selector';
import { actionOfClick } from '../values/action';
import type { Home } from './home';
import { changeScope, matchesIn } from './places';
import type { Edit } from './proposal';
import { nothing, type PickContext, type Proposal } from './proposal';

// The clicks that tell a run what to do in a real tab.

export function proposeReveal(element: Element, home: Home, { document, url, page }: PickContext): Proposal {
  const control = element.closest('button, a, summary, [role=button]') ?? element;
  const address = anchorOf(control) === control && linkOf(control, baseOf(document, url));
  if (home.path.length !== 1) return nothing('Point at a button in one of the list’s items');
  if (address && !control.getAttribute('href')?.startsWith('#'))
    return nothing('This is a link. Use “Open a link” for it');
  const { selector } = fieldSelector(control, home.root, home.roots);
  const matches = matchesIn(home.roots, { selector }).flat();
  const changed = changeScope(page, home.path, (list) =>
    Object.assign(list, { reveal: selector } satisfies Partial<List>),
  );
  return {
    effect: 'take',
    label: `Click this in ${count(matches.length, 'item')}`,
    matches,
    presses: control,
    action: actionOfClick(control, baseOf(document, url)),
    edit: { page: changed, says: 'A run will click it in each item. Now pick what it shows.' },
  };
}

export function proposeWait(element: Element, { page }: PickContext): Proposal {
  const label = shorten(textOf(element), 30) || element.localName;
  // Its words may be another search's, so it is found as a column's value would be.
  const { selector } = fieldSelector(element, element.ownerDocument, [element.ownerDocument]);
  const steps = [...(page.steps ?? []), { do: 'wait', selector, label } as const];
  return {
    effect: 'take',
    label: 'Wait for this',
    matches: [element],
    edit: { page: { ...page, steps }, says: `A run will wait for “${label}”.` },
  };
}

export function proposeFrame(frame: Element, { page }: PickContext): Proposal {
  if (page.fields || page.lists || page.links)
    return nothing('A page’s columns come from the page or from one frame in it, not both');
  const edit = insideFrame(page, controlSelector(frame));
  return { effect: 'take', label: 'Pick inside this frame', matches: [frame], edit };
}

export const insideFrame = (page: PageType, frame: string): Edit => ({
  page: { ...page, frame: [...(page.frame ?? []), frame] },
  says: 'You are now picking inside the frame.',
});
