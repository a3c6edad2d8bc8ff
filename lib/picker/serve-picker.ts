import { servePort } from '../serve-port';
import { startPicker } from './picker';
import { PICKER_PORT } from './protocol';

export const servePicker = () =>
  servePort(PICKER_PORT, (port, signal) =>
    port.onMessage.addListener(startPicker((message) => signal.aborted || port.postMessage(message), signal)),
  );
