import { browser } from 'wxt/browser';
import { createRpcClient, type RpcCall } from '../../../../core/base/rpc';
import { AGENT_PORT, type AgentApi } from '../../../rpc/agent-protocol';
import { extensionPortRpc } from '../../../rpc/extension-port';
import { AGENT_ERRORS, DocumentUnloadedError } from '../../../rpc/visit-error';

export type Ask = RpcCall<AgentApi>;

export interface AgentLink {
  documentId: string;
  /** Rejects with DocumentGone once the page has gone on to another. */
  ask: Ask;
  close(): void;
}

/** Puts the agent into the document that a frame shows now, unless that is `old`. Nothing where Chrome does not allow it. */
export async function linkToAgent(tabId: number, frameId: number, old?: string): Promise<AgentLink | undefined> {
  const target = { tabId, frameIds: [frameId] };
  const [injected] = await browser.scripting
    .executeScript({ target, files: ['/agent.js'], injectImmediately: true })
    .catch(() => []);
  if (!injected || injected.documentId === old) return;
  const { documentId } = injected;
  const port = browser.tabs.connect(tabId, { name: AGENT_PORT, documentId });
  const client = createRpcClient<AgentApi>(extensionPortRpc(port), AGENT_ERRORS);
  port.onDisconnect.addListener(() => {
    void browser.runtime.lastError;
    client.close(new DocumentUnloadedError());
  });
  return {
    documentId,
    ask: client.call,
    close() {
      port.disconnect();
      client.close(new DocumentUnloadedError());
    },
  };
}
