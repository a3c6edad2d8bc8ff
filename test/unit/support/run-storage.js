// The two places in which `runOn` can keep a run.
import { matchInWorker } from '../../../lib/core/clean/match-in-worker';
import { fromStoredContent } from '../../../lib/core/model/content';
import { newProgress } from '../../../lib/core/model/progress';
import { listFilesToSave } from '../../../lib/data/download/files-to-save';
import { db } from '../../../lib/data/store/database';
import { readTable } from '../../../lib/data/store/rows.ts';
import { addRun, loadRun, removeRun } from '../../../lib/data/store/runs';
import { refreshTable } from '../../../lib/data/store/table';
import { visitStore } from '../../../lib/data/store/visits';
import { runStartsOf } from '../../../lib/engine/crawl/starts';
import { newSummary } from '../../../lib/engine/rows/summary';
import { deriveTable } from '../../../lib/engine/rows/table';

/** The real store. With `recipeId`, the run stays in it. */
export async function databaseStorage(recipe, { trial, recipeId }) {
  const id = await addRun(recipeId ?? 0, recipe, { trial });
  return {
    id,
    visits: visitStore(id),
    load: () => loadRun(id),
    files: () => refreshTable(id, matchInWorker).then(() => listFilesToSave(id)),
    async deriveRows() {
      await refreshTable(id, matchInWorker);
      return (await Array.fromAsync(readTable(id))).flat();
    },
    close: () => (recipeId ? db.runs.update(id, { state: 'finished' }) : removeRun(id)),
  };
}

/**
 * IndexedDB takes most of a small run's time, so a property test of the engine keeps its runs in maps.
 * Such a run starts from addresses, saves no files, and cannot be retried, fixed or told to skip walls.
 */
export function mapStorage(recipe, { trial }) {
  const run = { id: 1, trial, progress: newProgress(), table: newSummary(recipe) };
  const visits = new Map();
  const batches = new Map();
  const get = (key) => structuredClone(visits.get(key));
  const contentsOf = ({ key, batches: length }) =>
    Array.from({ length }, (_, n) => structuredClone(batches.get(`${n} ${key}`)) ?? [])
      .flat()
      .map(fromStoredContent);
  function pageAt(key) {
    const visit = get(visits.get(key)?.readAs ?? key);
    return visit && { ...visit, contents: contentsOf(visit) };
  }

  return {
    visits: {
      load: async () => [...visits.keys()].sort().map(get),
      get: async (key) => get(key),
      contentsOf: async (visit) => contentsOf(visit),
      async commit(given) {
        const change = structuredClone(given);
        for (const visit of change.visits) visits.set(visit.key, visit);
        for (const { key, n, values } of change.batches) batches.set(`${n} ${key}`, values);
        run.progress = change.progress;
      },
    },
    load: async () => structuredClone({ run, recipe }),
    files: async () => [],
    async deriveRows() {
      const { each, admitted } = await runStartsOf(recipe, run);
      const starts = () => each().take(Math.min(run.progress.started, admitted));
      const source = async (keys) => keys.map(pageAt);
      const rows = [];
      run.table = await deriveTable({ recipe, starts, source }, matchInWorker, (piece, from) =>
        rows.splice(from, Infinity, ...piece),
      );
      return rows;
    },
    close() {},
  };
}
