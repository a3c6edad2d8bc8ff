import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startPicker } from '../lib/picker/picker';
import { PICKER_PORT } from '../lib/picker/protocol';
import { servePort } from '../lib/serve-port';

export default defineUnlistedScript(() =>
  servePort(PICKER_PORT, (port, signal) =>
    port.onMessage.addListener(startPicker((message) => signal.aborted || port.postMessage(message), signal)),
  ),
);
