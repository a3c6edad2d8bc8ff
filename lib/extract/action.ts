import { actionAt, actionNamedIn, SOME_CHANGE, suspicionOfAddress, suspicionOfLabel } from '../address/actions';
import { remembered } from '../select/memory';
import { absolute, linkOf } from './link';
import { textOf, tidy } from './text';

const CONTROL = 'a, button, input, [role=button], [role=menuitem]';
/** How frameworks mark a link that changes something, or that asks "Are you sure?" first. */
const GUARDED = [
  '[data-confirm], [data-turbo-confirm], [hx-confirm], [onclick*="confirm("], [hx-delete], [hx-put], [hx-patch]',
  ...['data-method', 'data-turbo-method'].map((name) => `[${name}]:not([${name}=get i])`),
].join();
/** On a button these mostly answer a banner or work the page itself, and do nothing to an account. */
const OF_THE_PAGE =
  /^(accept|confirm|close|hide|done|reset|reject|decline|toggle|enable|disable|forward|send|pin|cancel$)/i;
const LONGEST_LABEL = 200;

/** What a control says: its words, or else those of its icon. */
export function labelOn(control: Element): string {
  const text = textOf(control);
  if (text) return text;
  const named = [control, ...control.querySelectorAll('img, svg, i')].slice(0, 3);
  const said = named.flatMap((each) => ['aria-label', 'title', 'alt'].map((name) => each.getAttribute(name)));
  return tidy([...said, control.getAttribute('value')].find(Boolean) ?? '');
}

function suspicionsOf(control: Element, url: string | null) {
  // A whole card's words are no command, and reading them would slow a run.
  const isShort = (control.textContent ?? '').length < LONGEST_LABEL;
  const label = isShort ? labelOn(control) : undefined;
  return {
    label,
    ofAddress: url ? suspicionOfAddress(url) : undefined,
    ofLabel: label && (url || !OF_THE_PAGE.test(label)) ? suspicionOfLabel(label) : undefined,
  };
}

/** For each action that a page's links suggest, their addresses: by the links' words, and by the addresses' own. */
const suspectsIn = remembered((document: Document) => {
  const suspects = new Map<string, Set<unknown>>();
  const add = (key: string, which: unknown) => suspects.set(key, (suspects.get(key) ?? new Set()).add(which));
  for (const control of document.querySelectorAll(CONTROL)) {
    const url = linkOf(control, 'http://page.invalid/list/');
    const { label, ofAddress, ofLabel } = suspicionsOf(control, url);
    if (ofAddress) add(`at ${ofAddress.action}`, url);
    if (ofLabel) add(`says ${label}`, url ?? control);
  }
  return suspects;
});

/** What opening or clicking an element seems to do to an account, going by its address, its markup and its words. */
export function actionOf(element: Element, url: string | null): string | undefined {
  const control = element.closest(CONTROL) ?? element;
  const { label, ofAddress, ofLabel } = suspicionsOf(control, url);
  const isRepeated = (key: string) => (suspectsIn(control.ownerDocument).get(key)?.size ?? 0) > 1;
  const isTitle = () => !!control.closest('h1, h2, h3, h4, h5, h6');
  if (ofLabel && ((ofLabel.isSure && !isTitle()) || isRepeated(`says ${label}`))) return ofLabel.action;
  if (ofAddress && (ofAddress.isSure || isRepeated(`at ${ofAddress.action}`))) return ofAddress.action;
  if (control.matches(GUARDED))
    return ofLabel?.action ?? actionNamedIn(control.getAttribute('data-method') ?? '') ?? SOME_CHANGE;
  if (label !== '' || control.querySelector('img')) return;
  const classes = [control, control.firstElementChild].map((each) => each?.getAttribute('class') ?? '');
  return actionNamedIn(classes.join(' '));
}

/** The same for a click, which may follow a link or send a form. */
export function actionOfClick(element: Element, base: string): string | undefined {
  const link = element.closest('a[href], link[href]');
  const form = element.closest('button:not([type=button]), input[type=submit]')?.closest('form');
  const posted = form && absolute(element.getAttribute('formaction') ?? form.getAttribute('action'), base);
  const isInPage = !link || /^#(?![/!])/.test(link.getAttribute('href') ?? '');
  return actionOf(element, isInPage ? null : linkOf(link, base)) ?? (posted ? actionAt(posted) : undefined);
}
