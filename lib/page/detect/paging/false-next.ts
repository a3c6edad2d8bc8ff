// This file recognises controls that say "Next" or "Forward" but do something other than turn a page.
import { normaliseAddress } from '../../../core/url/address';
import { isPagingName } from '../../../core/url/page-step';
import { textOf } from '../../dom/text';
import { selfAndAncestors } from '../../dom/traversal';
import { labelOfControl, looksSignedIn } from '../../values/account-action';

/** A page may have two lists, each with its own pager. */
const MAX_PAGERS = 2;
const MAX_PAGER_LENGTH = 120;
const PAGE_COUNT = /(page|seite|p[aá]gina|strona|страница)\s*\d|\d\s?[-–]\s?\d+\s\p{L}+\s\d/iu;
const PREVIOUS =
  ':is(a, button, input):is([name*=prev i], [id*=prev i], [class*=prev i], [aria-label*=prev i], [value*=prev i])';
const STEPS = /checkout|cart|basket|wizard|kasse|warenkorb|panier|carrito/i;

/**
 * Drops identical controls that lead to many addresses, such as "Forward" in each row of a mailbox. The Next links
 * above and below a list share one address.
 */
export function withoutRowCommands<T extends { control: Element; url: string | null }>(candidates: T[]): T[] {
  const alike = Map.groupBy(
    candidates,
    ({ control }) => `${control.parentElement?.localName} ${control.className} ${labelOfControl(control)}`,
  );
  const commands = [...alike.values()].filter(
    (group) => new Set(group.map(({ url }) => url && normaliseAddress(url))).size > MAX_PAGERS,
  );
  const unwanted = new Set(commands.flat());
  return candidates.filter((each) => !unwanted.has(each));
}

/** True for a label such as "Approve and next", which acts before it moves on. */
export const isCompoundCommand = (text: string) => /\p{L}\s+(&|and|und|et|y|e|en)\s+\p{L}/iu.test(text);

/** True if a Next button could advance a checkout or a questionnaire, and nothing near it mentions pages. */
export function mayBeWizardStep(control: Element, url: string): boolean {
  const submits = control.matches('button:not([type=button], [type=reset]), input[type=submit]');
  const form = submits ? control.closest('form[method=post i]') : null;
  const posts = !!form || /['"]post['"]|submit/i.test(control.getAttribute('onclick') ?? '');
  if (!posts && !STEPS.test(new URL(url).pathname) && !looksSignedIn(control.ownerDocument)) return false;
  const fields = [control, ...(form?.querySelectorAll('input[type=hidden]') ?? [])];
  const namesPage = (field: Element) =>
    isPagingName(field.getAttribute('name') ?? '') && /^\d+$/.test(field.getAttribute('value') ?? '');
  const around = selfAndAncestors(control)
    .slice(1, 4)
    .filter((each) => textOf(each).length < MAX_PAGER_LENGTH);
  const isPager = (each: Element) =>
    PAGE_COUNT.test(textOf(each)) || /\bprev/i.test(textOf(each)) || !!each.querySelector(PREVIOUS);
  return !fields.some(namesPage) && !around.some(isPager);
}
