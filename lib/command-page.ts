import { browser } from 'wxt/browser';
import { type DetectedRecipe, detectedRecipe } from './draft/detected-recipe';
import { withGivenStarts } from './draft/given-starts';
import type { Format } from './export/formats';
import { rowsFor, withTable, writeRows } from './export/run-file';
import type { Piece } from './export/writers';
import { commandLine, fromOwnPages, type RunWish, worker } from './messages';
import { detectedIn } from './read/detected';
import { openSavedPage } from './read/saved-page';
import { type Imported, readRecipes } from './recipe/recipe-file';
import type { Recipe } from './recipe/schema';
import { lacksStart } from './recipe/start';
import type { Call, Errand } from './remote/protocol';
import { reportText } from './report/report-text';
import { type Project, scrapyProject } from './scrapy/project';
import { db } from './store/database';
import { addRecipe, listRecipes, saveRecipe } from './store/recipes';
import type { Run } from './store/records';
import { isUnderWay, loadRun } from './store/runs';
import { withUnsavedPauses } from './store/unsaved-pause';
import { changeRows, comparisonFor, summarise } from './watch/changes';
import { keyWords, tallyWords } from './watch/tally';
import { listed } from './words';
import type { CommandWay } from './worker/way-out';

interface GivenStarts {
  urls: string[];
  file?: { base64: string; name: string; column?: string };
}

/** What the `gleaner` command calls in its page of the extension. It has no crawler or extractor of its own. */
export const commandPage = {
  /** Says how pages are to be read, and lets the worker reach the command. Session storage is never on a disk. */
  async serve(way: CommandWay = {}): Promise<void> {
    await browser.storage.session.set({ command: way });
    commandLine.onMessage('writeFile', fromOwnPages(handOver));
    for (const name of ['offer', 'withdraw', 'callRun'] as const)
      commandLine.onMessage(
        name,
        fromOwnPages((data: unknown) => Reflect.get(globalThis, name)(data)),
      );
  },

  hearWorker: (call: Call) => worker.sendMessage('hearWorker', call),

  runErrand: (errand: Errand) => worker.sendMessage('runErrand', errand),

  /** `starts` replace the recipe's own. */
  async start(fileAsBase64: string, starts: GivenStarts, name?: string) {
    const file = starts.file && { ...starts.file, blob: await fileOf(starts.file.base64) };
    // A recipe's own addresses are checked only once they have been replaced.
    const all = await readRecipes(await fileOf(fileAsBase64), (json) => json as Recipe);
    const { recipe: given, notes } = onlyOne(all, name);
    const recipe = await withGivenStarts(given, starts.urls, file);
    if (lacksStart(recipe)) throw new Error('It has a placeholder for its start address. Give one with --start.');
    const wish = await wishFor(recipe);
    const id = await worker.sendMessage('run', wish);
    if (id === null) throw new Error('Chrome did not give access to the recipe’s sites.');
    return { id, continued: 'runId' in wish, notes };
  },

  convert: async (fileAsBase64: string, name?: string) => named(await readRecipes(await fileOf(fileAsBase64)), name),

  async scrapy(fileAsBase64: string, name?: string): Promise<Project> {
    const { recipe, notes } = onlyOne(await readRecipes(await fileOf(fileAsBase64)), name);
    const project = scrapyProject(recipe);
    return { ...project, notes: [...notes, ...project.notes] };
  },

  look: async (id: number) => (await withUnsavedPauses([(await db.runs.get(id)) as Run]))[0] as Run,

  halt: (id: number, forGood: boolean) => worker.sendMessage(forGood ? 'stopRun' : 'pauseRun', id),

  skipWalls: (runId: number) => worker.sendMessage('run', { runId, way: 'skipWalls' }),

  /** Hands the rows to the command's `writeOut`, a piece at a time. Gives the notes on the file. */
  async write(id: number, format: Format): Promise<string[]> {
    await worker.sendMessage('refreshRows', id);
    return (await withTable(id, (run) => writeRows(rowsFor(run, format), format, handingTo('writeOut')))).notes;
  },

  /** The same for the rows that differ from the previous run's, and `writeChanges`. */
  async writeChanges(id: number, format: Format): Promise<string[]> {
    await worker.sendMessage('refreshCompared', { id });
    const comparison = await comparisonFor(id);
    const { notes } = await writeRows(changeRows(comparison), format, handingTo('writeChanges'));
    if (!comparison.earlier.length) return ['There is no earlier run, so every row is added.', ...notes];
    return [
      `Since the previous run, by ${keyWords(comparison.key)}: ${tallyWords((await summarise(comparison)).tally)}.`,
      ...notes,
    ];
  },

  report: reportText,

  async detectAt(url: string): Promise<DetectedRecipe> {
    const { detected, problem, finalUrl } = await worker.sendMessage('look', { url, page: {}, detect: true });
    if (!detected) throw new Error(`${problem?.message}.`);
    return detectedRecipe(detected, finalUrl);
  },

  async detectIn(fileAsBase64: string, address?: string): Promise<DetectedRecipe> {
    const { document, url } = await openSavedPage(await fileOf(fileAsBase64), address ?? undefined);
    return detectedRecipe(detectedIn(document, 'html', url), url);
  },
};

export type CommandPage = typeof commandPage;

const namesOf = (all: Imported[]) =>
  listed(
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

const handingTo = (name: string) => async (piece: Piece) =>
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
  for (let at = 0; at < blob.size; at += BYTES_AT_ONCE)
    await Reflect.get(globalThis, 'writeFile')(name, await base64Of(blob.slice(at, at + BYTES_AT_ONCE)), at);
}

/** A profile keeps recipes by name. An unfinished run continues if its recipe is unchanged. */
async function wishFor(given: Recipe): Promise<RunWish> {
  const { memory, ...recipe } = given;
  const saved = (await listRecipes()).find((each) => each.recipe.name === recipe.name);
  if (!saved) return { recipeId: (await addRecipe(given)).id, trial: false };
  const last = await db.runs.where({ recipeId: saved.id }).last();
  if (last && isUnderWay(last)) {
    if (JSON.stringify((await loadRun(last.id)).recipe) === JSON.stringify(recipe)) return { runId: last.id };
    await worker.sendMessage('stopRun', last.id);
  }
  await saveRecipe(saved.id, { recipe: given });
  return { recipeId: saved.id, trial: false };
}
