import { maxBy } from '../../core/base/collections';
import { pageValuesIn } from '../../core/model/content';
import { isCheaper, isPlaceless } from '../../core/model/read-method';
import type { Run, Visit } from '../../core/model/records';
import { db, recordsOfRun } from './database';
import { requeue } from './requeue';
import { withTableLock } from './table';
import { contentsOfVisits } from './visits';

/** Returns the last page of a type that was read from the site's data, if no sample has been shown since. */
export async function lastUncheckedDataPage(id: number, type: string, checkedAt = 0) {
  const visits = await recordsOfRun(db.visits, id).toArray();
  const visit = maxBy(
    visits.filter(
      (each) =>
        each.type === type && each.state === 'read' && each.method === 'site-data' && (each.at ?? 0) > checkedAt,
    ),
    ({ at = 0 }) => at,
  );
  const [values] = visit ? (await contentsOfVisits([visit])).flatMap(pageValuesIn) : [];
  return visit && values && { url: visit.url, at: visit.at, values };
}

/**
 * Queues the pages that a method has read since its last good check, once the run has given that method up. Where a
 * sample is due and no page is left for it, the last one is queued. Returns their number. It goes by what is stored alone,
 * so it also makes up for a pause or a crash.
 */
export async function requeueOutdatedPages({ id, methods = {}, siteData = {} }: Run): Promise<number> {
  const changed = new Map(
    Object.entries(methods).filter(([, { method, isSampleDue }]) => method !== 'fetch' || isSampleDue),
  );
  const differed = new Map(Object.entries(siteData).filter(([, { stopped }]) => stopped === 'differed'));
  if (!changed.size && !differed.size) return 0;
  const visits = await recordsOfRun(db.visits, id)
    .filter(({ type }) => changed.has(type) || differed.has(type))
    .toArray();
  const keptBySession = new Set(visits.flatMap(({ chain, url }) => (chain && isPlaceless(url) ? chain : [])));
  const repeatable = visits.filter(({ state, chain, key }) => state === 'read' && !keptBySession.has(chain ?? key));
  const isOutdated = ({ type, method, at = 0 }: Visit) => {
    if (method === 'site-data') return differed.has(type) && at >= (differed.get(type)?.checkedAt ?? 0);
    const { method: chosen = 'fetch', checkedAt = 0 } = changed.get(type) ?? {};
    return isCheaper(method, chosen) && at >= checkedAt;
  };
  const samples = [...changed].flatMap(([type, { isSampleDue }]) => {
    if (!isSampleDue || visits.some((visit) => visit.type === type && visit.state === 'queued')) return [];
    return (
      maxBy(
        repeatable.filter((visit) => visit.type === type),
        ({ at = 0 }) => at,
      ) ?? []
    );
  });
  const reread = [...new Set([...repeatable.filter(isOutdated), ...samples])];
  return reread.length && withTableLock(id, () => requeue(id, { reread, goesOn: true }));
}
