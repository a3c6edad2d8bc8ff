import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { messageOf } from '../lib/core/base/words';
import { unreadable } from '../lib/core/model/reader';
import { startAgent } from '../lib/runtime/content/agent/agent';
import { AGENT_PORT, type AgentCalls } from '../lib/runtime/rpc/agent-protocol';
import { PageFault } from '../lib/runtime/rpc/page-fault';
import { servePort } from '../lib/runtime/rpc/serve-port';

export default defineUnlistedScript(() =>
  servePort(AGENT_PORT, (port, signal) => {
    const agent = startAgent(signal);
    port.onMessage.addListener(({ name, argument }: { name: keyof AgentCalls; argument: never }) => {
      try {
        port.postMessage({ result: agent[name](argument) });
      } catch (error) {
        port.postMessage({ problem: error instanceof PageFault ? error.end.problem : unreadable(messageOf(error)) });
      }
    });
  }),
);
