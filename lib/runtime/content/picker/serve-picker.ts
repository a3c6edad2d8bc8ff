import { PICKER_PORT } from '../../rpc/picker-protocol';
import { servePort } from '../../rpc/serve-port';
import { startPicker } from './picker';

export const servePicker = () =>
  servePort(PICKER_PORT, (port, signal) =>
    port.onMessage.addListener(startPicker((message) => signal.aborted || port.postMessage(message), signal)),
  );
