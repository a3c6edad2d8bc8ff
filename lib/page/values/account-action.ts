import {
  actionNamedIn,
  actionOfAddress,
  type SuspectedAction,
  suspectedActionOfAddress,
  suspectedActionOfLabel,
  UNNAMED_ACTION,
} from '../../core/url/actions';
import { pathOf } from '../../core/url/address';
import { isPagingName } from '../../core/url/page-step';
import { memoize } from '../dom/dom-cache';
import { linkUrlOf, PLACEHOLDER_BASE_URL, resolveUrl } from '../dom/link';
import { collapseWhitespace, textOf } from '../dom/text';

const CONTROL = 'a, button, input, [role=button], [role=menuitem]';
/** How frameworks mark a link that changes something, or that asks "Are you sure?" first. */
const STATE_CHANGING = [
  '[data-confirm], [data-turbo-confirm], [hx-confirm], [onclick*="confirm("], [hx-delete], [hx-put], [hx-patch]',
  ...['data-method', 'data-turbo-method'].map((name) => `[${name}]:not([${name}=get i])`),
].join();
const UNCONFIRMED_POST =
  ':is([data-method=post i], [data-turbo-method=post i]):not([data-confirm], [data-turbo-confirm])';
/** On a button these mostly answer a banner or work the page itself, and do nothing to an account. */
const PAGE_CONTROL_WORDS =
  /^(accept|confirm|close|hide|done|reset|reject|decline|toggle|enable|disable|forward|send|pin|cancel$)/i;
const MAX_LABEL_LENGTH = 200;

/** What a control says: its words, or else those of its icon. */
export function labelOfControl(control: Element): string {
  const text = textOf(control);
  if (text) return text;
  const named = [control, ...control.querySelectorAll('img, svg, i')].slice(0, 3);
  const said = named.flatMap((each) => ['aria-label', 'title', 'alt'].map((name) => each.getAttribute(name)));
  return collapseWhitespace([...said, control.getAttribute('value')].find(Boolean) ?? '');
}

function suspicionsOf(control: Element, url: string | null) {
  // A whole card's words are no command, and reading them would slow a run.
  const label = (control.textContent ?? '').length < MAX_LABEL_LENGTH ? labelOfControl(control) : undefined;
  const ofLabel = label && (url || !PAGE_CONTROL_WORDS.test(label)) ? suspectedActionOfLabel(label, !!url) : undefined;
  const ofAddress = url ? suspectedActionOfAddress(url) : undefined;
  // Items whose addresses end alike, but whose links each say something else, are titles.
  const ifRepeated = ofAddress?.ifRepeated && `${ofAddress.ifRepeated} as ${label?.replace(/\d+/g, '0')}`;
  return { label, ofLabel, ofAddress: ofAddress && { ...ofAddress, ifRepeated } };
}

/** The words that may suggest an action on a page, each with the addresses or the buttons that have them. */
const suspectsIn = memoize((document: Document) => {
  const suspects = new Map<string, Set<string | Element>>();
  for (const control of document.querySelectorAll(CONTROL)) {
    const url = linkUrlOf(control, PLACEHOLDER_BASE_URL);
    const { ofAddress, ofLabel } = suspicionsOf(control, url);
    for (const words of [ofLabel?.ifRepeated, ofAddress?.ifRepeated, ofAddress?.action])
      if (words) suspects.set(words, (suspects.get(words) ?? new Set()).add(url ?? control));
  }
  return suspects;
});

/** Two may be a menu and its copy in the footer, unless each has an item's number. */
function isRepeated(words: string, { ownerDocument }: Element): boolean {
  const all = [...(suspectsIn(ownerDocument).get(words) ?? [])];
  return all.length > 2 || (all.length === 2 && all.every((each) => typeof each === 'string' && /\d/.test(each)));
}

/**
 * What opening or clicking an element seems to do to an account, going by its address, its markup and its words. An
 * empty text means that its address alone would suggest an action, and that it is a title all the same.
 */
export function accountActionOf(element: Element, url: string | null): string | undefined {
  const control = element.closest(CONTROL) ?? element;
  const { label, ofAddress, ofLabel } = suspicionsOf(control, url);
  const isTitle = () => !!control.closest('h1, h2, h3, h4, h5, h6');
  const holds = ({ ifRepeated }: SuspectedAction) => !ifRepeated || isRepeated(ifRepeated, control);
  // A lone "Delete" without an item's number is a page about deleting.
  const isAboutOne = () => !url || ofLabel?.action !== 'delete' || /\d|\?/.test(pathOf(url));
  if (ofLabel && holds(ofLabel) && (ofLabel.ifRepeated || (!isTitle() && isAboutOne()))) return ofLabel.action;
  if (control.matches(STATE_CHANGING) && !(control.matches(UNCONFIRMED_POST) && url && isPageOfList(url)))
    return (
      ofLabel?.action ?? ofAddress?.action ?? actionNamedIn(control.getAttribute('data-method') ?? '') ?? UNNAMED_ACTION
    );
  if (ofAddress && holds(ofAddress)) {
    const isSlug = isTitle() && isAmongTitles(control, url ?? '') && !isRepeated(ofAddress.action, control);
    return isSlug ? '' : ofAddress.action;
  }
  const classes = [control, control.firstElementChild].map((each) => each?.getAttribute('class') ?? '').join(' ');
  const isIcon = label !== undefined && !/[\p{L}\p{N}]/u.test(label) && !control.querySelector('img');
  return isIcon
    ? actionNamedIn(classes)
    : /(^|[\s_-])delete(\s|$)/.test(control.getAttribute('class') ?? '')
      ? 'delete'
      : undefined;
}

/** Other headings lead to addresses of the same shape, as in a help centre that has a page on signing out. */
function isAmongTitles({ ownerDocument }: Element, url: string): boolean {
  const folderOf = (address: string) =>
    pathOf(address)
      .replace(/[^/]*\/?$/, '')
      .replace(/\d+/g, '0');
  const titles = [...ownerDocument.querySelectorAll(':is(h1, h2, h3, h4, h5, h6) a[href]')];
  return (
    folderOf(url) !== '/' && titles.filter((each) => folderOf(linkUrlOf(each, url) ?? '') === folderOf(url)).length > 2
  );
}

const isPageOfList = (url: string) => [...new URL(url).searchParams.keys()].some(isPagingName);

/** The same for a click, which may follow a link or send a form. */
export function accountActionOfClick(element: Element, base: string): string | undefined {
  const link = element.closest('a[href], link[href]');
  const form = element.closest('button:not([type=button]), input[type=submit]')?.closest('form');
  const posted = form && resolveUrl(element.getAttribute('formaction') ?? form.getAttribute('action'), base);
  const isInPage = !link || /^#(?![/!])/.test(link.getAttribute('href') ?? '');
  return (
    accountActionOf(element, isInPage ? null : linkUrlOf(link, base)) || (posted ? actionOfAddress(posted) : undefined)
  );
}
