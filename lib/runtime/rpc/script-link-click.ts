import { SCRIPT_LINK } from '../../page/values/script-link';

// Chrome checks a `javascript:` link against the extension's policy if a content script clicks it, and so never runs
// it. The shim therefore makes that click in the page's own world, where the page's policy applies as to a person's.

const CLICK_EVENT = 'gleaner-click';

export function serveScriptLinkClicks(): void {
  const click = (event: Event) => {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || !target.closest(SCRIPT_LINK)) return;
    event.preventDefault();
    target.dispatchEvent(
      new MouseEvent('click', { bubbles: true, cancelable: true, composed: true, view: window, detail: 1 }),
    );
  };
  addEventListener(CLICK_EVENT, click, true);
}

/** Returns false if the element is in no such link, or the page has no shim. */
export const clickScriptLink = (element: Element) =>
  !!element.closest(SCRIPT_LINK) &&
  !element.dispatchEvent(new Event(CLICK_EVENT, { cancelable: true, composed: true }));
