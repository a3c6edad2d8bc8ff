import type { Watch } from '../../core/model/records';
import { db } from './database';

/** A recipe with nothing to do after a run has no record, and its runs are not compared unasked. */
export async function saveWatch(watch: Watch): Promise<void> {
  const { schedule, keep, folder, webhook } = watch;
  await ((schedule ?? keep ?? folder ?? webhook) === undefined
    ? db.watches.delete(watch.recipeId)
    : db.watches.put(watch));
}

/** Restored settings count only once the person has switched them on. */
export const activeWatches = () => db.watches.filter(({ off }) => !off).toArray();
