import { normaliseAddress } from '../../../core/url/address';
import { callMainWorld } from '../../rpc/main-world-bridge';
import { dispatchClick } from '../agent/controls';

const POLL_MS = 50;
/** How long an idle page is given to react, and how long a pane must stay as it is. */
const QUIET_MS = { nothing: 1500, pane: 400 };
const MAX_WAIT_MS = 10_000;

/**
 * Clicks an element, and returns the address that the page then tries to go to. The page stays where it is. Without an
 * address, it returns once `paneText` has settled, which is the text that the click has brought.
 */
export async function tryClick(element: Element, paneText: () => string): Promise<string | undefined> {
  callMainWorld('interceptNavigation', true);
  const address = await clickAndWait(element, paneText).finally(() => callMainWorld('interceptNavigation', false));
  if (!address || normaliseAddress(address) !== normaliseAddress(location.href)) return address;
  // A dialog may open by the address's fragment, which the first click was kept from changing.
  await clickAndWait(paneText() ? undefined : element, paneText);
}

export async function clickAndWait(element: Element | undefined, paneText: () => string): Promise<string | undefined> {
  callMainWorld('beginAction');
  if (element) dispatchClick(element);
  let [text, activeAt] = ['', Date.now()];
  for (const end = activeAt + MAX_WAIT_MS; Date.now() < end; ) {
    const { interceptedUrl, pendingRequests = [], shortestTimerMs = Infinity } = callMainWorld('tick') ?? {};
    if (interceptedUrl) return interceptedUrl;
    const now = paneText();
    if (now !== text || pendingRequests.length) [text, activeAt] = [now, Date.now()];
    const mayGrow = !text || shortestTimerMs <= QUIET_MS.nothing;
    if (Date.now() - activeAt > (mayGrow ? QUIET_MS.nothing : QUIET_MS.pane)) return;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
