import { lstatSync } from 'node:fs';
import { chmod, cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileChunk } from '../lib/runtime/cli-page/cli-bindings';
import type { CliPage } from '../lib/runtime/cli-page/cli-page';
import type { RemoteJob, RemoteCall as RunCall } from '../lib/runtime/rpc/remote-protocol';
import { describeFileError, fullDiskMessage } from './file-errors';
import { launchChrome } from './launch-chrome.js';
import { openProxy } from './proxy';
import { environmentWithoutSecrets } from './secrets';
import { newTempFolderName, removeLeftovers } from './temporary-files';

export type CallCommandPage = <K extends keyof CliPage>(
  name: K,
  ...args: Parameters<CliPage[K]>
) => ReturnType<CliPage[K]>;

interface HeadlessOptions {
  /** Chrome's data folder. Without one, nothing is kept. */
  profile?: string;
  /** Returns the path at which a temporary profile should outlast the command, once the work is done. */
  keepsProfileAt?(): string | undefined;
  proxy?: string;
  /**
   * The functions from here on are exposed to the command page. The first three connect a run with its remote workers.
   */
  offer?(job: RemoteJob): void;
  withdraw?(id: string): void;
  callRun?(call: RunCall): unknown;
  writeOut?(text: string, encoding?: 'base64'): Promise<void>;
  writeChanges?: HeadlessOptions['writeOut'];
  writeFile?(piece: FileChunk): Promise<void>;
}

/** Chrome derives an extension's id from its key, and otherwise from its folder. A profile's runs belong to that id. */
const KEY = btoa('The gleaner command');

/** Starts a headless Chrome with the extension in it, and lets `work` call the extension's command page. */
export async function withExtension<T>(
  { profile, keepsProfileAt, proxy, ...exposed }: HeadlessOptions,
  work: (call: CallCommandPage, lost: Promise<unknown>) => Promise<T>,
): Promise<T> {
  if (profile !== undefined) {
    await mkdir(profile, { recursive: true, mode: 0o700 }).catch((error) => {
      throw new Error(`Cannot use “${profile}” as a profile: ${describeFileError(error)}.`);
    });
  }
  const route = await openProxy(proxy);
  const folder = join(tmpdir(), newTempFolderName());
  try {
    await removeLeftovers(tmpdir());
    await mkdir(folder, { mode: 0o700 }).catch((error) => {
      throw new Error(`Cannot use the temporary folder “${tmpdir()}”: ${describeFileError(error)}.`);
    });
    const extension = await copyWithAccess(join(folder, 'extension'));
    const browser = await launchChrome({
      args: route.args,
      env: environmentWithoutSecrets(),
      userDataDir: resolve(profile ?? join(folder, 'profile')),
      // The command handles signals itself, to keep the run's rows. Writing them may take longer than any fixed
      // timeout.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      protocolTimeout: 0,
    }).catch((error: Error) => {
      const locked =
        profile &&
        (/already running/.test(error.message) || lstatSync(join(profile, 'SingletonLock'), { throwIfNoEntry: false }));
      throw locked ? new Error(`The profile “${profile}” is in use by another Chrome.`) : error;
    });
    try {
      const id = await browser.installExtension(extension);
      const page = await browser.newPage();
      for (const [name, work] of Object.entries(exposed)) if (work) await page.exposeFunction(name, work);
      await page.goto(`chrome-extension://${id}/cli.html`);
      // A renderer that starts in the foreground keeps the slower background allocator, and parses a fifth slower. This
      // moves it to the background, so that the offscreen document brings it forward again.
      await (await browser.pages())[0]?.bringToFront();
      const call = async (name: string, ...args: unknown[]) => {
        const { value, errorMessage } = await page.evaluate(callInPage, name, args);
        if (errorMessage !== undefined) throw new Error(errorMessage);
        return value;
      };
      return await work(call as CallCommandPage, new Promise((lost) => browser.once('disconnected', lost)));
    } finally {
      await browser.close();
      const kept = keepsProfileAt?.();
      if (kept) await chmod(join(folder, 'profile'), 0o700).then(() => rename(join(folder, 'profile'), kept));
    }
  } catch (error) {
    const message = await fullDiskMessage(profile);
    throw message ? new Error(message) : error;
  } finally {
    await route.close();
    // What cannot be removed now is removed by the next command.
    await rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
  }
}

/** This function runs in the page. It returns an error's message, because Puppeteer would add a stack trace to it. */
async function callInPage(name: string, args: unknown[]): Promise<{ value?: unknown; errorMessage?: string }> {
  try {
    return { value: await Reflect.get(globalThis, 'commandPage')[name](...args) };
  } catch (error) {
    return { errorMessage: (error as Error).message };
  }
}

/**
 * Copies the extension with access to all sites, because nobody can answer a permission prompt in a headless Chrome. A
 * run is still limited to its recipe's sites.
 */
async function copyWithAccess(to: string): Promise<string> {
  await cp(fileURLToPath(new URL(/* @vite-ignore */ '../extension', import.meta.url)), to, { recursive: true });
  const path = join(to, 'manifest.json');
  const { optional_host_permissions: sites, ...manifest } = JSON.parse(await readFile(path, 'utf8'));
  await writeFile(path, JSON.stringify({ ...manifest, host_permissions: sites, key: KEY }));
  return to;
}
