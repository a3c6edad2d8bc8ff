import { browser } from 'wxt/browser';
import type { Problem } from '../../../../core/model/reader';
import { AGENT_PORT, type AgentApi } from '../../../rpc/agent-protocol';
import { DocumentUnloadedError, VisitError } from '../../../rpc/visit-error';

export type Ask = <K extends keyof AgentApi>(
  name: K,
  ...argument: Parameters<AgentApi[K]>
) => Promise<ReturnType<AgentApi[K]>>;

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
  const waiting: PromiseWithResolvers<never>[] = [];
  let gone = false;
  const end = () => {
    gone = true;
    for (const { reject } of waiting.splice(0)) reject(new DocumentUnloadedError());
  };
  port.onMessage.addListener(({ result, problem }: { result: never; problem?: Problem }) => {
    if (!problem) waiting.shift()?.resolve(result);
    else waiting.shift()?.reject(new VisitError({ problem }));
  });
  port.onDisconnect.addListener(() => {
    void browser.runtime.lastError;
    end();
  });
  return {
    documentId,
    ask: (name, ...[argument]) => {
      if (gone) return Promise.reject(new DocumentUnloadedError());
      const answer = Promise.withResolvers<never>();
      waiting.push(answer);
      port.postMessage({ name, argument });
      return answer.promise;
    },
    close() {
      port.disconnect();
      end();
    },
  };
}
