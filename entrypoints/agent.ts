import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveRpc } from '../lib/core/base/rpc';
import { startAgent } from '../lib/runtime/content/agent/agent';
import { AGENT_PORT } from '../lib/runtime/rpc/agent-protocol';
import { extensionPortRpc, servePort } from '../lib/runtime/rpc/extension-port';
import { AGENT_ERRORS } from '../lib/runtime/rpc/visit-error';

export default defineUnlistedScript(() =>
  servePort(AGENT_PORT, (port, signal) => serveRpc(extensionPortRpc(port), startAgent(signal), AGENT_ERRORS)),
);
