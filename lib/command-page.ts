import { writeRun } from './export/run-file';
import type { Format } from './export/writers';
import { worker } from './messages';
import { parseJson, validateRecipe } from './recipe/parse';
import { recipeFileText } from './recipe/recipe-file';
import { db } from './store/database';
import { addRecipe } from './store/recipes';
import type { Run } from './store/records';
import { refreshTable } from './store/table';

/** What the `gleaner` command calls in its page of the extension. It has no crawler or extractor of its own. */
export const commandPage = {
  /** Gives the run's id. `starts` replace the recipe's start addresses. */
  async start(fileAsBase64: string, starts: string[]): Promise<number> {
    const file = await (await fetch(`data:;base64,${fileAsBase64}`)).blob();
    const given = parseJson(await recipeFileText(file)) as { start?: object } | null;
    const recipe = validateRecipe(
      starts.length && given?.start ? { ...given, start: { ...given.start, urls: starts } } : given,
    );
    const id = await worker.sendMessage('run', { recipeId: (await addRecipe(recipe)).id, trial: false });
    if (id === null) throw new Error('Chrome did not give access to the recipe’s sites.');
    return id;
  },

  look: (id: number) => db.runs.get(id) as Promise<Run>,

  stop: (id: number) => worker.sendMessage('stopRun', id),

  /** Hands the rows to the command's `write`, a piece at a time. */
  async write(id: number, format: Format) {
    await refreshTable(id);
    return writeRun(id, format, (globalThis as unknown as { writeOut(text: string): Promise<void> }).writeOut);
  },
};

export type CommandPage = typeof commandPage;
