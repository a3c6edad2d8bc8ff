import type { RpcArguments, RpcResult } from '../../../../core/base/rpc';
import type { AgentApi, AgentTask, ItemSnapshot, PageSnapshot } from '../../../rpc/agent-protocol';
import { DocumentUnloadedError } from '../../../rpc/visit-error';
import { connectAgent, type TabContext } from './connect-agent';
import type { SearchTrace } from './search-trace';
import type { AgentConnection, Navigation } from './tab-driver';

/** A tab as one visit uses it. Calls go to the agent in whichever document the tab shows at the time. */
export class LiveTab {
  /** The items of the latest snapshot. */
  items: ItemSnapshot[] = [];
  /** As in the latest snapshot. */
  hasUndrawnColumns = false;
  /** The top frame's address when the agent was last connected. */
  url = '';
  /** Only a visit with inputs has one. */
  trace?: SearchTrace;
  readonly id: number;
  readonly isOwn: boolean;
  readonly signal: AbortSignal;
  private agent?: AgentConnection;
  private staleDocumentId?: string;
  private task: AgentTask = { page: {}, tracksItems: false };

  constructor(private readonly context: TabContext) {
    this.id = context.driver.id;
    this.isOwn = context.isOwn;
    this.signal = context.signal;
    this.signal.addEventListener('abort', () => this.agent?.close());
  }

  get navigation(): Navigation {
    return this.context.driver.navigation;
  }

  get scope(): TabContext['scope'] {
    return this.context.scope;
  }

  now(): number {
    return this.context.clock.now();
  }

  /** Rejects when the visit is aborted. */
  sleep(ms: number): Promise<void> {
    return this.context.clock.sleep(ms, this.signal);
  }

  activate(): Promise<void> {
    return this.context.driver.activate();
  }

  injectPlaceGuard(): Promise<void> {
    return this.context.driver.injectPlaceGuard();
  }

  /** Loads an address afresh. The document that the tab showed before is never read again. */
  async load(url: string): Promise<void> {
    this.agent?.close();
    this.agent = undefined;
    this.staleDocumentId = await this.context.driver.load(url);
  }

  /** Gives the task to the agent, and to that of every later document. */
  async start(task: AgentTask): Promise<void> {
    this.task = task;
    this.items = [];
    await this.query('start', task);
  }

  /** Makes a call that is safe to repeat. If the document is unloaded meanwhile, the next one gets the call. */
  async query<Name extends keyof AgentApi>(
    method: Name,
    ...args: RpcArguments<AgentApi[Name]>
  ): Promise<RpcResult<AgentApi[Name]>> {
    for (;;) {
      const agent = await this.connectedAgent();
      try {
        return await agent.call(method, ...args);
      } catch (error) {
        this.dropIfUnloaded(agent, error);
      }
    }
  }

  /** Makes a call once only. Returns undefined if the document is unloaded meanwhile, as after a click on a link. */
  async act<Name extends keyof AgentApi>(
    method: Name,
    ...args: RpcArguments<AgentApi[Name]>
  ): Promise<RpcResult<AgentApi[Name]> | undefined> {
    const agent = await this.connectedAgent();
    this.trace?.noteAction();
    return agent.call(method, ...args).catch((error) => this.dropIfUnloaded(agent, error));
  }

  async snapshot(): Promise<PageSnapshot> {
    const snapshot = await this.query('snapshot');
    this.items = snapshot.items ?? this.items;
    this.hasUndrawnColumns = !!snapshot.hasUndrawnColumns;
    this.trace?.noteSnapshot(snapshot);
    return snapshot;
  }

  private async connectedAgent(): Promise<AgentConnection> {
    if (!this.agent)
      ({ agent: this.agent, pageUrl: this.url } = await connectAgent(this.context, this.task, this.staleDocumentId));
    return this.agent;
  }

  /** Rethrows every other error. */
  private dropIfUnloaded(agent: AgentConnection, error: unknown): undefined {
    this.signal.throwIfAborted();
    if (!(error instanceof DocumentUnloadedError)) throw error;
    if (this.agent === agent) this.agent = undefined;
    this.trace?.noteDocument();
    this.items = [];
  }
}
