import { browser } from 'wxt/browser';
import { count } from '../../core/base/text';
import { visitKindOf } from '../../core/model/visit-kind';
import { recipeForTab } from '../../core/recipe/recipe-for-tab';
import { hostPermissionsFor } from '../../core/recipe/recipe-sites';
import type { Recipe } from '../../core/recipe/schema';
import { columnsOf } from '../../core/recipe/scopes';
import { lacksStart } from '../../core/recipe/start';
import { inputLabelOf, stepsLackingText } from '../../core/recipe/typing-steps';
import { db } from '../../data/store/database';
import { applyRepair } from '../../data/store/repair';
import { addRun, loadRun } from '../../data/store/runs';
import { requeueFailed } from '../../data/store/visits';
import type { RunRequest } from '../rpc/messages';
import { keepTabOfRun } from './own-tab-runs';
import { resumeRun, whenIdle } from './runner';
import { resolveTransport } from './transport';

// Chrome's permission prompt closes the popup, so the popup tells the worker its wish first and asks second.

/** Chrome does not say when a prompt is refused. A wish lapses, or a later grant would start it by surprise. */
const WISH_LASTS_MS = 5 * 60_000;

interface Waiting {
  wish: RunRequest;
  until: number;
}

export const inTurn = <T>(work: () => Promise<T>): Promise<T> => navigator.locks.request('wish', work);

/** Gives the run's id, or null when it must wait for permission. */
export function requestRun(wish: RunRequest): Promise<number | null> {
  return inTurn(async () => {
    const id = await fulfil(wish);
    if (id === null) await browser.storage.session.set({ waiting: { wish, until: Date.now() + WISH_LASTS_MS } });
    else await browser.storage.session.remove('waiting');
    return id;
  });
}

export function cancelRunRequest(): Promise<void> {
  return inTurn(() => browser.storage.session.remove('waiting'));
}

export function onPermissionAdded(): Promise<void> {
  return inTurn(async () => {
    const { waiting } = await browser.storage.session.get<{ waiting?: Waiting }>('waiting');
    if (!waiting) return;
    if (waiting.until < Date.now() || (await fulfil(waiting.wish)) !== null)
      await browser.storage.session.remove('waiting');
  });
}

async function fulfil(wish: RunRequest): Promise<number | null> {
  const { recipe: saved } = ('runId' in wish ? await loadRun(wish.runId) : await db.recipes.get(wish.recipeId)) ?? {};
  if (!saved) throw new Error('This recipe has been deleted.');
  const recipe = 'tab' in wish && wish.tab ? recipeForTab(saved, wish.tab.url) : saved;
  if (lacksStart(recipe)) throw new Error('The recipe has no start address. Give it one under “Where to start”.');
  const [lacking] = stepsLackingText(recipe);
  if (lacking)
    throw new Error(
      `The words to type into ${inputLabelOf(lacking.step)} were left out. In that step, replace "ask" with "${lacking.step.each ? 'values' : 'value'}".`,
    );
  if (!columnsOf(recipe).length)
    throw new Error('The recipe has no columns, so there is nothing to collect. Pick some first.');
  if (!(await browser.permissions.contains({ origins: hostPermissionsFor(recipe) }))) return null;
  await refuseOverlap(wish);
  if ('recipeId' in wish) await resolveTransport(wish.recipeId, recipe);
  const id = 'runId' in wish ? wish.runId : await runFor(wish, recipe);
  await resumeRun(id, 'runId' in wish ? await prepare(wish) : undefined);
  return id;
}

const runningOf = (recipeId: number) =>
  db.runs
    .where({ recipeId })
    .filter(({ state, byHand }) => state === 'running' && !byHand)
    .first();

async function refuseOverlap(wish: RunRequest): Promise<void> {
  const recipeId = 'runId' in wish ? (await loadRun(wish.runId)).run.recipeId : wish.recipeId;
  const running = await runningOf(recipeId);
  if (running && ('runId' in wish ? running.id !== wish.runId : running.trial !== wish.trial))
    throw new Error('Another run of this recipe is still going.');
}

/** A double click must not start the same run twice. */
async function runFor(
  { recipeId, trial, tab }: Extract<RunRequest, { recipeId: number }>,
  recipe: Recipe,
): Promise<number> {
  const running = await runningOf(recipeId);
  if (running) return running.id;
  const id = await addRun(recipeId, recipe, { trial, inTab: tab && true });
  if (tab) await keepTabOfRun(id, tab.id);
  return id;
}

/** Makes a stored run ready to go on in the way that is wished. Gives the line for its log. */
async function prepare({ runId, way, mended }: Extract<RunRequest, { runId: number }>): Promise<string> {
  await whenIdle(runId);
  await db.runs.update(runId, { lostAt: undefined }).catch(() => {});
  if (way === 'retry' && (await db.runs.get(runId))?.state === 'finished') {
    return `Trying ${count(await requeueFailed(runId), 'failed page')} again.`;
  }
  if (mended) return `Mended. Reading ${count(await applyRepair(runId, mended), 'page')} again.`;
  if (way === 'files') {
    await db.runs.where({ id: runId }).modify((run) => {
      run.filesOnly ||= run.state === 'stopped';
    });
    await requeueFailed(runId, (visit) => visitKindOf(visit) === 'file' && visit.problem?.reason === 'other-site');
    return 'Saving files.';
  }
  if (way !== 'skipWalls') return 'Continued.';
  await db.runs.update(runId, { skipWalls: true });
  return 'Continued, past login forms and challenges.';
}
