import { defineExtensionMessaging } from '@webext-core/messaging';
import type { Format } from '../../core/base/formats';
import type { Gateway } from '../../core/model/gateway';
import type { ReadRequest } from '../../core/model/read-request';
import type { ReadEnd } from '../../core/model/reader';
import type { PageValues } from '../../core/model/values';
import type { Recipe } from '../../core/recipe/schema';
import type { Since } from '../../data/compare/baseline';
import type { Download } from '../../data/download/run-file';
import type { Call, Errand, Reply } from './remote-protocol';

/**
 * A run to start, or one to continue: as it is, with its failed pages again, past login forms and challenges, to save its files, or mended.
 * With `tab`, the start page is read in that tab as it is. Any may have to wait for Chrome's permission prompt.
 */
export type RunWish =
  | { recipeId: number; trial: boolean; tab?: { id: number; url: string } }
  | { runId: number; way?: 'retry' | 'skipWalls' | 'files'; mended?: Recipe['pages'] };

export interface AddedPage {
  recipeId: number;
  url: string;
  values: PageValues;
}

export interface WorkerProtocol {
  /** Gives the run's id, or null when it waits for permission. */
  run(wish: RunWish): number | null;
  /** Reads one page outside any run. */
  look(wanted: { request: ReadRequest; runId?: number }): ReadEnd;
  /** Adds the rows of the page that the person is on to their recipe's run by hand. Gives how many were new. */
  addPage(page: AddedPage): number;
  closeLeftWindows(): void;
  forgetWish(): void;
  wake(): void;
  pauseRun(runId: number): void;
  stopRun(runId: number): void;
  deleteRun(runId: number): void;
  deleteRecipe(recipeId: number): void;
  refreshRows(runId: number): void;
  refreshCompared(runs: { id: number; since?: Since }): void;
  /** A worker's call to a run of this browser, and a page to read for a run elsewhere. */
  hearWorker(call: Call): Reply;
  runErrand(errand: Errand): void;
  downloadRun(wanted: { id: number; format: Format }): Omit<Download, 'blob'>;
}

export const worker = defineExtensionMessaging<WorkerProtocol>();

/** What the worker asks of the command's page. */
export const commandLine = defineExtensionMessaging<{
  writeFile(file: { url: string; name: string }): void;
  offer(errand: Errand): void;
  withdraw(id: string): void;
  callRun(call: Call): Reply;
}>();

/** Wraps a handler so that only the extension's own pages can call it. A content script lives in a site's process. */
export function fromOwnPages<T, R>(handle: (data: T) => R) {
  return ({ data, sender }: { data: T; sender: { origin?: string; url?: string } }): R => {
    if (!sender.url?.startsWith(`${location.origin}/`)) throw new Error('Only Gleaner’s own pages can ask for this.');
    return handle(data);
  };
}

/** How pages are read, where that is not by this browser directly. */
export interface CommandWay {
  hasWorkers?: boolean;
  gateway?: Gateway;
  /** Those of `--allow`. */
  allowedActions?: string[];
}
