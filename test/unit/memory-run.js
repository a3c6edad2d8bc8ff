import { crawl } from '../../lib/crawl/crawl';
import { extract } from '../../lib/extract/extract';
import { validateRecipe } from '../../lib/recipe/parse';
import { addRun, loadRun, removeRun } from '../../lib/store/runs';
import { readTable, refreshTable } from '../../lib/store/table';
import { visitStore } from '../../lib/store/visits';

export const ORIGIN = 'https://shop.example';

export const recipeOf = (pages, { urls = ['/'], ...rest } = {}) => ({
  version: 1,
  name: 'Test',
  start: { urls: urls.map((path) => ORIGIN + path), page: Object.keys(pages)[0] },
  pages,
  ...rest,
});

/**
 * Runs a recipe on a site held in memory, through the real engine, extractor and store. The site maps paths to HTML
 * or to { movedTo }. `wait` gives the ticks before each answer; `cutAfter` lists how many answers each attempt gets
 * before it is cut off.
 */
export async function runOn(site, given, { wait = () => 0, cutAfter = [], trial = false } = {}) {
  const recipe = validateRecipe(given);
  const id = await addRun(0, recipe, { trial });
  const answer = typeof site === 'function' ? site : (path) => site[path];
  const asked = [];
  for (const most of [...cutAfter, Infinity]) {
    const cut = new AbortController();
    let answered = 0;
    const read = async ({ url, page }, emit) => {
      for (let ticks = wait(); ticks > 0; ticks--) await scheduler.postTask(() => {});
      if (answered++ >= most) cut.abort();
      cut.signal.throwIfAborted();
      asked.push(url.replace(ORIGIN, ''));
      const path = answer(asked.at(-1))?.movedTo ?? asked.at(-1);
      if (answer(path) === undefined)
        return { finalUrl: url, status: 404, problem: { reason: 'http', message: 'HTTP 404' } };
      emit({ n: 0, values: extract(new DOMParser().parseFromString(answer(path), 'text/html'), page, ORIGIN + path) });
      return { finalUrl: ORIGIN + path, status: 200 };
    };
    await crawl({ ...(await loadRun(id)), store: visitStore(id), read, now: Date.now, signal: cut.signal });
  }
  await refreshTable(id);
  const { run } = await loadRun(id);
  const names = run.table.columns.slice(0, -3);
  const rows = (await Array.fromAsync(readTable(id))).flat().map((row) => ({
    ...Object.fromEntries(names.map((name, i) => [name, row[i]])),
    at: row.at(-3).replace(ORIGIN, ''),
    ...(row.at(-1) && { error: row.at(-1).replaceAll(ORIGIN, '') }),
  }));
  await removeRun(id);
  return { rows, asked, run: { ...run, state: 'finished' }, recipe };
}
