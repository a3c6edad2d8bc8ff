import { browser } from 'wxt/browser';
import type { ExportFormat } from '../../core/base/export-formats';
import { formatDateTime, formatList } from '../../core/base/text';
import type { Run } from '../../core/model/records';
import { closestRecipe } from '../../core/recipe/closest-recipe';
import type { Recipe } from '../../core/recipe/schema';
import { lacksStart } from '../../core/recipe/start';
import { describeChangeCounts, describeKey } from '../../data/compare/change-labels';
import { changesAsRows, loadComparison, summariseChanges } from '../../data/compare/changes';
import { exportRowsOf, type WriteResult, withLockedRun, writeRows } from '../../data/download/export-run';
import { reportText } from '../../data/report/report-text';
import { db } from '../../data/store/database';
import { addRecipe, listRecipes, saveRecipe } from '../../data/store/recipes';
import { isUnderWay, loadRun, runsBefore, runsOf } from '../../data/store/runs';
import { withUnsavedPauses } from '../../data/store/unsaved-pause';
import type { OutputChunk } from '../../engine/export/writers';
import { detectAndExtract } from '../../page/parse/detect-source';
import { type Imported, readRecipes } from '../../recipe-io/import/recipe-file';
import { buildScrapyProject, type ScrapyProject } from '../../recipe-io/scrapy/project';
import { openSavedPage } from '../fetch/saved-page';
import type { Transport } from '../rpc/messages';
import { background, cliPageMessages, onlyFromExtensionPages, type RunRequest } from '../rpc/messages';
import type { RemoteCall, RemoteJob } from '../rpc/remote-protocol';
import { type DetectedRecipe, detectedRecipe } from './detected-recipe';
import { withGivenStarts } from './given-starts';

interface GivenStarts {
  urls: string[];
  file?: { base64: string; name: string; column?: string };
}

/** A piece of a file that the run saves, and where in the file it starts. */
export interface FileChunk {
  name: string;
  base64: string;
  at: number;
  isLast: boolean;
}

const lookAt = async (id: number) => (await withUnsavedPauses([(await db.runs.get(id)) as Run]))[0] as Run;

/** What the `gleaner` command calls in its page of the extension. It has no crawler or extractor of its own. */
export const cliPage = {
  /** Says how pages are to be read, and lets the worker reach the command. Session storage is never on a disk. */
  async serve(way: Transport = {}): Promise<void> {
    await browser.storage.session.set({ command: way });
    cliPageMessages.onMessage('writeFile', onlyFromExtensionPages(handOver));
    for (const name of ['offer', 'withdraw', 'callRun'] as const)
      cliPageMessages.onMessage(
        name,
        onlyFromExtensionPages((data: unknown) => Reflect.get(globalThis, name)(data)),
      );
  },

  hearWorker: (call: RemoteCall) => background.sendMessage('hearWorker', call),

  runErrand: (errand: RemoteJob) => background.sendMessage('runErrand', errand),

  /** `starts` replace the recipe's own. */
  async start(fileAsBase64: string, starts: GivenStarts, name?: string) {
    const file = starts.file && { ...starts.file, blob: await fileOf(starts.file.base64) };
    // A recipe's own addresses are checked only once they have been replaced.
    const all = await readRecipes(await fileOf(fileAsBase64), (json) => json as Recipe);
    const { recipe: given, notes } = onlyOne(all, name);
    const recipe = await withGivenStarts(given, starts.urls, file);
    if (lacksStart(recipe)) throw new Error('It has a placeholder for its start address. Give one with --start.');
    const { wish, isNamesake } = await wishFor(recipe);
    const id = await background.sendMessage('run', wish);
    if (id === null) throw new Error('Chrome did not give access to the recipe’s sites.');
    const apart = `The profile has another recipe named “${recipe.name}”. This one’s runs are kept apart from it.`;
    return { id, continued: 'runId' in wish, notes: isNamesake ? [...notes, apart] : notes };
  },

  convert: async (fileAsBase64: string, name?: string) => named(await readRecipes(await fileOf(fileAsBase64)), name),

  async scrapy(fileAsBase64: string, name?: string): Promise<ScrapyProject> {
    const { recipe, notes } = onlyOne(await readRecipes(await fileOf(fileAsBase64)), name);
    const project = buildScrapyProject(recipe);
    return { ...project, notes: [...notes, ...project.notes] };
  },

  look: lookAt,

  halt: (id: number, forGood: boolean) => background.sendMessage(forGood ? 'stopRun' : 'pauseRun', id),

  skipWalls: (runId: number) => background.sendMessage('run', { runId, way: 'skipWalls' }),

  /** Gives the run with its rows up to date. */
  async refresh(id: number): Promise<Run> {
    await background.sendMessage('refreshRows', id);
    return lookAt(id);
  },

  /** Hands the rows to the command's `writeOut`, a piece at a time. Gives the notes on the file. */
  async write(id: number, format: ExportFormat): Promise<string[]> {
    return (await withLockedRun(id, (run) => writeRows(exportRowsOf(run, format), format, handingTo('writeOut'))))
      .notes;
  },

  /** The same for `writeChanges`, with the rows that differ from the last run whose changes were written. */
  async writeChanges(id: number, format: ExportFormat): Promise<WriteResult> {
    await background.sendMessage('refreshCompared', { id, since: 'command' });
    const comparison = await loadComparison(id, 'command');
    const { rows, notes } = await writeRows(changesAsRows(comparison), format, handingTo('writeChanges'));
    const [[base], [previous]] = [comparison.earlier, await runsBefore(comparison.run)];
    if (!base) return { rows, notes: ['There is no earlier run to compare with, so every row is added.', ...notes] };
    const since = base.id === previous?.id ? 'the previous run' : `the run of ${formatDateTime(base.startedAt)}`;
    const words = describeChangeCounts((await summariseChanges(comparison)).tally);
    return { rows, notes: [`Since ${since}, by ${describeKey(comparison.key)}: ${words}.`, ...notes] };
  },

  /** Changes count as unwritten from the start of their run, since the command may be killed at any moment. */
  async noteChanges(id: number, state: 'due' | 'partly written' | 'written'): Promise<void> {
    const ok = state === 'written';
    const says = ok ? 'Its changes were written.' : 'Its changes were not written, and will come with the next run’s.';
    await db.runs.update(id, { deliveries: state === 'partly written' ? [] : [{ to: 'command', ok, says }] });
  },

  report: reportText,

  async detectAt(url: string): Promise<DetectedRecipe> {
    const { detected, problem, finalUrl } = await background.sendMessage('look', {
      request: { kind: 'page', url, page: {}, include: { detected: true } },
    });
    if (!detected) throw new Error(`${problem?.message}.`);
    return detectedRecipe(detected, finalUrl);
  },

  async detectIn(fileAsBase64: string, address?: string): Promise<DetectedRecipe> {
    const { document, url } = await openSavedPage(await fileOf(fileAsBase64), address ?? undefined);
    return detectedRecipe(detectAndExtract(document, 'html', url), url);
  },
};

export type CliPage = typeof cliPage;

const namesOf = (all: Imported[]) =>
  formatList(
    all.map(({ recipe }) => `“${recipe?.name}”`),
    20,
  );

function onlyOne(all: [Imported, ...Imported[]], name?: string): Imported {
  const [one, other] = named(all, name);
  if (other) throw new Error(`It holds ${namesOf(all)}. Choose one with --name.`);
  return one;
}

function named(all: [Imported, ...Imported[]], name?: string): [Imported, ...Imported[]] {
  const wanted = name && all.find(({ recipe }) => recipe?.name === name);
  if (name && !wanted) throw new Error(`It holds nothing named “${name}”, but ${namesOf(all)}.`);
  return wanted ? [wanted] : all;
}

const handingTo = (name: string) => async (piece: OutputChunk) =>
  Reflect.get(
    globalThis,
    name,
  )(...(typeof piece === 'string' ? [piece] : [await base64Of(new Blob([piece])), 'base64']));

const fileOf = async (base64: string) => new Blob([await (await fetch(`data:;base64,${base64}`)).arrayBuffer()]);

const BYTES_AT_ONCE = 8 * 2 ** 20;

function base64Of(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) =>
    reader.addEventListener('loadend', () => resolve(String(reader.result).replace(/^[^,]*,?/, ''))),
  );
}

/** Gives a fetched file to the command's `writeFile`. */
async function handOver({ url, name }: { url: string; name: string }): Promise<void> {
  const blob = await (await fetch(url)).blob();
  for (let at = 0, isLast = false; !isLast; at += BYTES_AT_ONCE) {
    isLast = at + BYTES_AT_ONCE >= blob.size;
    const piece: FileChunk = { name, base64: await base64Of(blob.slice(at, at + BYTES_AT_ONCE)), at, isLast };
    await Reflect.get(globalThis, 'writeFile')(piece);
  }
}

/** A profile keeps recipes by name, and unrelated ones of one name apart. An unfinished run continues if its recipe is unchanged. */
async function wishFor(given: Recipe): Promise<{ wish: RunRequest; isNamesake?: boolean }> {
  const { memory, ...recipe } = given;
  const namesakes = (await listRecipes()).filter((each) => each.recipe.name === recipe.name);
  const saved = closestRecipe(recipe, namesakes);
  const { id } = saved ?? (await addRecipe(given));
  const [last] = await runsOf(id);
  if (last && isUnderWay(last)) {
    if (JSON.stringify((await loadRun(last.id)).recipe) === JSON.stringify(recipe)) return { wish: { runId: last.id } };
    await background.sendMessage('stopRun', last.id);
  }
  // This also takes back the number that a namesake is given when it is added.
  await saveRecipe(id, { recipe: given });
  return { wish: { recipeId: id, trial: false }, isNamesake: !saved && namesakes.length > 0 };
}
