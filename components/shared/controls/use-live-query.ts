import { liveQuery } from 'dexie';
import { useEffect, useState } from 'preact/hooks';
import type { Run } from '../../../lib/core/model/records';
import { subscribeToRuns } from '../../../lib/data/store/subscribe-to-runs';
import { runWithErrorToast } from './toast';

const showError = (error: unknown) => runWithErrorToast(() => Promise.reject(error));

/** The result of a database query, kept up to date whichever of the extension's pages writes. */
export function useLiveQuery<T>(query: () => Promise<T>, inputs: unknown[] = []): T | undefined {
  const [result, setResult] = useState<T>();
  useEffect(() => {
    const watch = liveQuery(query).subscribe(setResult, showError);
    return () => watch.unsubscribe();
  }, inputs);
  return result;
}

/** All runs, newest first. */
export function useRuns(): Run[] | undefined {
  const [runs, setRuns] = useState<Run[]>();
  useEffect(() => subscribeToRuns(setRuns, showError), []);
  return runs;
}
