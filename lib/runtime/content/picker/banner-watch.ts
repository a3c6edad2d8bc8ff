import { unclobbered } from '../../../page/dom/dom-clobbering';
import { nameWords } from '../../../page/dom/name-words';
import { textOf } from '../../../page/dom/text';
import { flatTreeParent } from '../../../page/select/flat-view';

const BANNER_NAMES = /\b(cookies?|consent|gdpr|banner|notice|modal|popup|newsletter)\b/;
const CONSENT_WORDS = /cookie|consent|gdpr/i;
/** What appears this soon after a click was opened by it. */
const OPEN_MS = 700;
/** How long a click's effects are watched. */
const WATCH_MS = 2000;
const POLL_MS = 150;

const isShown = (element: Element) => {
  const own = unclobbered(element);
  const { top, bottom, height } = own.getBoundingClientRect();
  return (
    own.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    height > 0 &&
    bottom > 0 &&
    top < innerHeight
  );
};

/** Returns the boxes around a control that lie over the page or are named like a banner, the outermost last. */
function overlaysAround(control: Element): Element[] {
  const overlays: Element[] = [];
  for (let at: Element | null = control; at && at !== document.body; at = flatTreeParent(at)) {
    const own = unclobbered(at);
    const isOver = own.matches('dialog, [role*=dialog]') || /fixed|sticky/.test(getComputedStyle(at).position);
    if (isOver || (at !== control && BANNER_NAMES.test(nameWords(own)))) overlays.push(at);
  }
  return overlays;
}

/** Digits are left out, since a clock changes without any click. */
const linesOf = (element: Element) => new Set(textOf(element).replace(/\d/g, '').split('\n'));

/**
 * Tells which clicks dismiss a banner: something that the person has neither opened nor filled in goes away, and the
 * page behind it stays as it was. A site remembers such a click, so a run may not find its button.
 */
export class BannerWatch {
  private readonly opened = new WeakSet<Node>();
  private readonly filledIn = new WeakSet<Element>();
  private watching?: AbortController;

  constructor(private readonly signal: AbortSignal) {}

  /** The person has gone on, so later changes are not the last click's. */
  noteInput(field: Element): void {
    this.watching?.abort();
    for (const overlay of overlaysAround(field)) this.filledIn.add(overlay);
  }

  /** Watches the click that begins on a control. `report` gets each change of the verdict, which starts as false. */
  watchClick(control: Element, report: (isDismissal: boolean) => void): void {
    this.watching?.abort();
    this.watching = new AbortController();
    const signal = AbortSignal.any([this.signal, this.watching.signal, AbortSignal.timeout(WATCH_MS)]);
    const overlays = overlaysAround(control);
    const isConsent = overlays.some((each) =>
      CONSENT_WORDS.test(`${nameWords(unclobbered(each))} ${each.textContent}`),
    );
    const isOwn = overlays.some((each) => this.filledIn.has(each) || this.wasOpened(each));
    this.noteOpened(AbortSignal.any([signal, AbortSignal.timeout(OPEN_MS)]));
    const banner = overlays.at(-1);
    if (!banner || (isOwn && !isConsent)) return;
    const own = linesOf(banner);
    const linesBehind = () => linesOf(document.body).difference(own);
    const before = linesBehind();
    let verdict = false;
    const judge = (isLeaving = false) => {
      const isGone = isLeaving || !overlays.every(isShown);
      // A site may load its content, or the whole page, only once it has the consent.
      const isDismissal = isGone && (isConsent || (!isLeaving && isUnchanged(before, linesBehind())));
      if (isDismissal !== verdict) report(isDismissal);
      verdict = isDismissal;
    };
    const timer = setInterval(judge, POLL_MS);
    addEventListener('beforeunload', () => judge(true), { signal });
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      if (!verdict) judge();
    });
  }

  private wasOpened(overlay: Element): boolean {
    for (let at: Element | null = overlay; at && at !== document.body; at = flatTreeParent(at))
      if (this.opened.has(at)) return true;
    return false;
  }

  private noteOpened(signal: AbortSignal): void {
    const observer = new MutationObserver((records) => {
      for (const { type, target, addedNodes, attributeName } of records) {
        // A modal marks everything else as inert or hidden, which opens none of it.
        const isToggle = type === 'attributes' && /^(class|style|open|hidden)$/.test(attributeName ?? '');
        for (const node of isToggle ? [target] : addedNodes) this.opened.add(node);
      }
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    signal.addEventListener('abort', () => observer.disconnect());
  }
}

const isUnchanged = (before: Set<string>, after: Set<string>) =>
  before.isSubsetOf(after) && after.size <= before.size + 1;
