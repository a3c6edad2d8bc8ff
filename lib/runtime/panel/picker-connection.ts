import { type Browser, browser } from 'wxt/browser';
import { tabUrlFor } from '../../core/base/practice-address';
import { findFrameId, injectActivityMonitor } from '../rpc/frames';
import { type FromPicker, PICKER_PORT, type ToPicker } from '../rpc/picker-protocol';
import { findPracticeFrame } from './practice-frame';

/** Chrome has no event for the access that a click on the toolbar icon gives, so a barred tab is tried again. */
const RETRY_MS = 700;

/** `barred`: Chrome does not let Gleaner into the page that the tab shows, or into its frame. */
export type ConnectionState = 'loading' | 'linked' | 'barred';

/** The panel's end of the picker. It puts the picker into each page that the tab goes to, and follows it into frames. */
export class PickerConnection {
  /** The address of the frame that is barred. */
  blockedFrameUrl?: string;
  private port?: Browser.runtime.Port;
  private connecting = false;
  private frameId = 0;
  private path: number[] = [];

  constructor(
    private readonly tabId: number,
    private readonly hear: (message: FromPicker) => void,
    private readonly report: (state: ConnectionState) => void,
  ) {
    browser.tabs.onUpdated.addListener((id) => id === tabId && this.connect());
    setInterval(() => this.connect(), RETRY_MS);
    void this.connect();
  }

  /** How many frames deep the picker is. */
  get frameDepth(): number {
    return this.path.length;
  }

  send(message: ToPicker): void {
    this.port?.postMessage(message);
  }

  async navigate(url: string): Promise<void> {
    await browser.tabs.update(this.tabId, { url: tabUrlFor(url) });
  }

  /** Starts again from the page itself. */
  leaveFrames(): void {
    this.drop();
    void this.connect();
  }

  private drop(): void {
    this.port?.disconnect();
    [this.port, this.frameId, this.path] = [undefined, 0, []];
    this.report('loading');
  }

  private async enter({ index, src }: Extract<FromPicker, { kind: 'frame' }>): Promise<void> {
    const [from, path] = [this.port, [...this.path, index]];
    while (this.port === from) {
      const frameId = await findFrameId(this.tabId, path);
      if (this.port !== from) return;
      this.blockedFrameUrl = frameId === undefined && src.startsWith('http') ? src : undefined;
      if (frameId !== undefined) {
        this.drop();
        [this.frameId, this.path] = [frameId, path];
        return this.connect();
      }
      this.report('barred');
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
    }
  }

  private async heard(message: FromPicker): Promise<void> {
    if (message.kind === 'arrived') this.report('linked');
    if (message.kind === 'frame') return this.enter(message);
    if (message.kind !== 'scripted') return this.hear(message);
    await injectActivityMonitor(this.tabId, this.frameId);
    this.send({ kind: 'followScripted' });
  }

  private async connect(): Promise<void> {
    const { tabId, frameId } = this;
    if (this.port || this.connecting) return;
    this.connecting = true;
    this.blockedFrameUrl = undefined;
    try {
      const practice = await findPracticeFrame(tabId);
      if (!practice)
        await browser.scripting.executeScript({ target: { tabId, frameIds: [frameId] }, files: ['/picker.js'] });
      this.port = browser.tabs.connect(tabId, { name: PICKER_PORT, frameId: practice?.frameId ?? frameId });
      this.port.onMessage.addListener((message: FromPicker) => void this.heard(message));
      this.port.onDisconnect.addListener(() => {
        void browser.runtime.lastError;
        this.drop();
      });
    } catch {
      const tab = await browser.tabs.get(tabId).catch(() => undefined);
      [this.frameId, this.path] = [0, []];
      this.report(frameId || tab?.status === 'loading' ? 'loading' : 'barred');
    } finally {
      this.connecting = false;
    }
  }
}
