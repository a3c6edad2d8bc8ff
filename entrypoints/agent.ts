import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { messageOf } from '../lib/core/base/errors';
import { unreadablePage } from '../lib/core/model/reader';
import { startAgent } from '../lib/runtime/content/agent/agent';
import { AGENT_PORT, type AgentApi } from '../lib/runtime/rpc/agent-protocol';
import { servePort } from '../lib/runtime/rpc/serve-port';
import { VisitError } from '../lib/runtime/rpc/visit-error';

export default defineUnlistedScript(() =>
  servePort(AGENT_PORT, (port, signal) => {
    const agent = startAgent(signal);
    port.onMessage.addListener(({ name, argument }: { name: keyof AgentApi; argument: never }) => {
      try {
        port.postMessage({ result: agent[name](argument) });
      } catch (error) {
        port.postMessage({
          problem: error instanceof VisitError ? error.end.problem : unreadablePage(messageOf(error)),
        });
      }
    });
  }),
);
