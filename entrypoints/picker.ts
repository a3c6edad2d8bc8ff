import { browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startPicker } from '../lib/picker/picker';
import { PICKER_PORT } from '../lib/picker/protocol';

const world = globalThis as { pickerListens?: () => boolean };

export default defineUnlistedScript(() => {
  // The panel injects this at every connection. A copy left by an earlier install has lost its `runtime.id`.
  if (world.pickerListens?.()) return;
  world.pickerListens = () => !!browser.runtime?.id;
  let life: AbortController | undefined;
  browser.runtime.onConnect.addListener((port) => {
    if (port.name !== PICKER_PORT) return;
    life?.abort();
    const own = new AbortController();
    life = own;
    port.onDisconnect.addListener(() => own.abort());
    // Chrome closes the port of a page that goes into the back/forward cache, and tells only the other end.
    addEventListener('pagehide', () => own.abort(), { signal: own.signal });
    port.onMessage.addListener(startPicker((message) => own.signal.aborted || port.postMessage(message), own.signal));
  });
});
