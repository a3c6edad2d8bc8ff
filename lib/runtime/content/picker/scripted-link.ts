import { askWorld } from '../../rpc/main-world-bridge';
import { press } from '../agent/act';

const LOOK_EVERY_MS = 30;
const PATIENCE_MS = 1500;

/** Clicks an element, and gives the address that the page then tries to go to. The page stays where it is. */
export async function addressBehind(element: Element): Promise<string | undefined> {
  askWorld('divert', true);
  try {
    press(element);
    for (
      const end = Date.now() + PATIENCE_MS;
      Date.now() < end;
      await new Promise((wake) => setTimeout(wake, LOOK_EVERY_MS))
    ) {
      const address = askWorld('tick')?.diverted;
      if (address) return address;
    }
  } finally {
    askWorld('divert', false);
  }
}
