import { isCheaper, isPlaceless } from '../../core/model/read-method';
import type { Run, Visit } from '../../core/model/records';
import { db, recordsOfRun } from './database';
import { requeue } from './requeue';
import { withTableLock } from './table';

/**
 * Queues the pages that a method has read since its last good check, once the run has given that method up. Returns
 * their number. It goes by what is stored alone, so it also makes up for a pause or a crash.
 */
export async function requeueOutdatedPages({ id, methods = {} }: Run): Promise<number> {
  const changed = new Map(Object.entries(methods).filter(([, { method }]) => method !== 'fetch'));
  if (!changed.size) return 0;
  const visits = await recordsOfRun(db.visits, id)
    .filter(({ type }) => changed.has(type))
    .toArray();
  const keptBySession = new Set(visits.flatMap(({ chain, url }) => (chain && isPlaceless(url) ? chain : [])));
  const isOutdated = ({ type, state, method, at = 0, chain, key }: Visit) => {
    const { method: chosen = 'fetch', checkedAt = 0 } = changed.get(type) ?? {};
    return state === 'read' && isCheaper(method, chosen) && at >= checkedAt && !keptBySession.has(chain ?? key);
  };
  const reread = visits.filter(isOutdated);
  return reread.length && withTableLock(id, () => requeue(id, { reread, goesOn: true }));
}
