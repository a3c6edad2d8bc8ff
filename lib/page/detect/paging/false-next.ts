// This file recognises controls that say "Next" or "Forward" but do something other than turn a page.

import { normaliseAddress } from '../../../core/url/address';
import { isPagingName } from '../../../core/url/page-step';
import { linkUrlOf } from '../../dom/link';
import { nameWords } from '../../dom/name-words';
import { textOf } from '../../dom/text';
import { textLength } from '../../dom/text-length';
import { selfAndAncestors } from '../../dom/traversal';
import { labelOfControl, looksSignedIn } from '../../values/account-action';
import { currentPageNumber, handlerOf, pageNumbersIn } from '../../values/pager';
import { NOT_PAGES, PAGE_COUNT } from './paging-words';

/** A page may have two lists, each with its own pager. */
const MAX_PAGERS = 2;
const MAX_PAGER_LENGTH = 120;
const MAX_ROW_DEPTH = 9;
const MAX_ROW_LENGTH = 600;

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

/** True for a number under an item's title that leads to a page of that item, as under a long thread's in a forum. */
export function pagesOneItem(control: Element, url: string, pageUrl: string, base: string): boolean {
  const isRow = (each: Element) =>
    each.matches('li, tr') ||
    (!!each.className &&
      [each.previousElementSibling, each.nextElementSibling].some(
        (other) => other?.classList[0] === each.classList[0],
      ));
  const isTitle = (link: Element) => {
    const address = linkUrlOf(link, base);
    return (
      !!address &&
      url.startsWith(address) &&
      !pageUrl.startsWith(address) &&
      /\p{L}\s+\p{L}/u.test(textOf(link)) &&
      !link.closest('nav, [class*=pagina i], [class*=pager i]')
    );
  };
  return selfAndAncestors(control)
    .slice(1, MAX_ROW_DEPTH)
    .some(
      (each) => isRow(each) && textLength(each) < MAX_ROW_LENGTH && [...each.querySelectorAll('a[href]')].some(isTitle),
    );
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

/** True for a part of a carousel, a picture viewer or a calendar. */
export const isInCarousel = (control: Element) =>
  !!control.closest('[aria-roledescription=carousel i]') ||
  /\b(slide|image|photo|picture|month)\b/i.test(control.ariaLabel ?? '') ||
  selfAndAncestors(control)
    .slice(0, 5)
    .some((each) => NOT_PAGES.test(nameWords(each)));

/** True if the control leads to a number other than the next, such as the first page or one ten ahead. */
export function skipsPages(
  control: Element,
  url: string | null,
  pager: Element,
  pageUrl: string,
  base: string,
): boolean {
  const numbers = pageNumbersIn(pager, base);
  const current = currentPageNumber(numbers, pager, pageUrl);
  if (!current) return false;
  if (url) {
    const target = numbers.find((each) => each.url && normaliseAddress(each.url) === normaliseAddress(url));
    return !!target && target.n !== current.n + 1;
  }
  // A script's call shows the target if it differs from the next number's only in that number.
  const following = numbers.find(({ n }) => n === current.n + 1);
  const [own = '', wanted = ''] = [control, following?.element].map((each) => each && handlerOf(each));
  const parts = wanted.split(String(following?.n));
  const argument = own.slice(parts[0]?.length, own.length - (parts[1]?.length ?? 0));
  return parts.length === 2 && own === parts.join(argument) && Number(argument) > current.n + 1;
}
