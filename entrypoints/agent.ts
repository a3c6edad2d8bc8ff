import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startAgent } from '../lib/live/page/agent';
import { AGENT_PORT, type AgentCalls } from '../lib/live/protocol';
import { servePort } from '../lib/serve-port';
import { messageOf } from '../lib/words';

export default defineUnlistedScript(() =>
  servePort(AGENT_PORT, (port, signal) => {
    const agent = startAgent(signal);
    port.onMessage.addListener(({ name, argument }: { name: keyof AgentCalls; argument: never }) => {
      try {
        port.postMessage({ result: agent[name](argument) });
      } catch (error) {
        port.postMessage({ fault: messageOf(error) });
      }
    });
  }),
);
