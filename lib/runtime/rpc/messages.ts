import { defineExtensionMessaging } from '@webext-core/messaging';
import type { ExportFormat } from '../../core/base/export-formats';
import type { Gateway } from '../../core/model/gateway';
import type { ReadRequest } from '../../core/model/read-request';
import type { FetchResult, ReadEnd } from '../../core/model/reader';
import type { PageValues } from '../../core/model/values';
import type { Recipe } from '../../core/recipe/schema';
import type { Baseline } from '../../data/compare/baseline';
import type { ExportedFile } from '../../data/download/export-run';
import type { DraftPolicy } from './draft-policy';
import type { RemoteCall, RemoteJob, RemoteReply } from './remote-protocol';

/**
 * A run to start, or one to continue: as it is, with its failed pages again, past login forms and challenges, to save its files, or mended.
 * With `tab`, the start page is read in that tab as it is. Any may have to wait for Chrome's permission prompt.
 */
export type RunRequest =
  | { recipeId: number; trial: boolean; tab?: { id: number; url: string } }
  | { runId: number; way?: 'retry' | 'skipWalls' | 'files'; mended?: Recipe['pages'] };

export interface AddedPage {
  recipeId: number;
  url: string;
  values: PageValues;
}

export interface BackgroundProtocol {
  /** Gives the run's id, or null when it waits for permission. */
  run(wish: RunRequest): number | null;
  /** Reads one page outside any run. */
  look(wanted: { request: ReadRequest; runId?: number }): ReadEnd;
  /** Reads one address for a recipe that is being built. It answers with a problem, and never with an error. */
  readForDraft(wanted: { request: ReadRequest; policy: DraftPolicy }): FetchResult;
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
  refreshCompared(runs: { id: number; since?: Baseline }): void;
  /** A worker's call to a run of this browser, and a page to read for a run elsewhere. */
  hearWorker(call: RemoteCall): RemoteReply;
  runErrand(errand: RemoteJob): void;
  downloadRun(wanted: { id: number; format: ExportFormat }): Omit<ExportedFile, 'blob'>;
}

export const background = defineExtensionMessaging<BackgroundProtocol>();

/** What the worker asks of the command's page. */
export const cliPageMessages = defineExtensionMessaging<{
  writeFile(file: { url: string; name: string }): void;
  offer(errand: RemoteJob): void;
  withdraw(id: string): void;
  callRun(call: RemoteCall): RemoteReply;
}>();

/** Wraps a handler so that only the extension's own pages can call it. A content script lives in a site's process. */
export function onlyFromExtensionPages<T, R>(handle: (data: T) => R) {
  return ({ data, sender }: { data: T; sender: { origin?: string; url?: string } }): R => {
    if (!sender.url?.startsWith(`${location.origin}/`)) throw new Error('Only Gleaner’s own pages can ask for this.');
    return handle(data);
  };
}

/** How pages are read, where that is not by this browser directly. */
export interface Transport {
  hasWorkers?: boolean;
  gateway?: Gateway;
  /** Those of `--allow`. */
  allowedActions?: string[];
}
