import { callMainWorld } from '../../rpc/main-world-bridge';
import { dispatchClick } from '../agent/controls';

const POLL_MS = 30;
const TIMEOUT_MS = 1500;

/** Clicks an element, and returns the address that the page then tries to go to. The page stays where it is. */
export async function captureScriptedLink(element: Element): Promise<string | undefined> {
  callMainWorld('interceptNavigation', true);
  try {
    dispatchClick(element);
    for (
      const end = Date.now() + TIMEOUT_MS;
      Date.now() < end;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    ) {
      const address = callMainWorld('tick')?.interceptedUrl;
      if (address) return address;
    }
  } finally {
    callMainWorld('interceptNavigation', false);
  }
}
