import { type Content, fromStoredContent } from '../../core/model/content';
import { countVisit } from '../../core/model/progress';
import type { Visit } from '../../core/model/records';
import type { VisitStore } from '../../engine/crawl/crawl';
import type { PageSource } from '../../engine/rows/page-loader';
import { db, explainFullDisk, recordsOfRun } from './database';

export async function contentsOfVisits(visits: Visit[]): Promise<Content[][]> {
  const keys = visits.flatMap(({ run, key, batches }) =>
    Array.from({ length: batches }, (_, n): [number, string, number] => [run, key, n]),
  );
  const stored = (await db.batches.bulkGet(keys)).values();
  return visits.map(({ batches }) =>
    Array.from({ length: batches }, () => stored.next().value?.values ?? [])
      .flat()
      .map(fromStoredContent),
  );
}

export function visitStore(run: number): VisitStore {
  return {
    load: () => recordsOfRun(db.visits, run).toArray(),
    get: (key) => db.visits.get([run, key]),
    contentsOf: async (visit) => (await contentsOfVisits([visit]))[0] ?? [],
    // Every write puts a whole record under its own key, so repeating a commit changes nothing.
    commit: async ({ visits, batches, progress }) => {
      await db
        .transaction('rw', db.visits, db.batches, db.runs, () =>
          Promise.all([db.visits.bulkPut(visits), db.batches.bulkPut(batches), db.runs.update(run, { progress })]),
        )
        .catch(explainFullDisk);
    },
  };
}

export function storedPages(run: number): PageSource {
  const get = (keys: string[]) => db.visits.bulkGet(keys.map((key): [number, string] => [run, key]));
  return (keys) =>
    db.transaction('r', db.visits, db.batches, async () => {
      const visits = await get(keys);
      for (const [i, visit] of visits.entries()) if (visit?.readAs) [visits[i]] = await get([visit.readAs]);
      const contents = (await contentsOfVisits(visits.filter((visit) => visit !== undefined))).values();
      return visits.map((visit) => visit && { ...visit, contents: contents.next().value ?? [] });
    });
}

/** Returns the visits of a run that the report lists: failed, refused, empty or past a limit. */
export function reportedVisits(run: number) {
  return db.visits.where('[run+trouble]').between([run, ''], [run + 1, '']);
}

/**
 * Queues a run's failed pages again, or those that `which` selects, and returns their number. Rows are derived, so
 * theirs fill in place.
 */
export function requeueFailed(id: number, which = ({ state }: Visit) => state === 'failed'): Promise<number> {
  return db.transaction('rw', db.visits, db.runs, async () => {
    const progress = (await db.runs.get(id))?.progress;
    if (!progress) return 0;
    const failed = await reportedVisits(id).filter(which).toArray();
    for (const visit of failed) {
      countVisit(progress, visit, -1);
      countVisit(progress, Object.assign(visit, { state: 'queued', problem: undefined, trouble: undefined }), 1);
    }
    await db.visits.bulkPut(failed);
    await db.runs.update(id, { progress, state: 'paused', skipWalls: false, seen: false });
    return failed.length;
  });
}
