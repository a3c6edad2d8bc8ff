import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startAgent } from '../lib/live/page/agent';
import { PageFault } from '../lib/live/page-fault';
import { AGENT_PORT, type AgentCalls } from '../lib/live/protocol';
import { unreadable } from '../lib/read/reader';
import { servePort } from '../lib/serve-port';
import { messageOf } from '../lib/words';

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
