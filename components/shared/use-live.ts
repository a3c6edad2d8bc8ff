import { liveQuery } from 'dexie';
import { useEffect, useState } from 'preact/hooks';
import { attempt } from './toast';

/** The result of a database query, kept up to date whichever of the extension's pages writes. */
export function useLive<T>(query: () => Promise<T>, inputs: unknown[] = []): T | undefined {
  const [result, setResult] = useState<T>();
  useEffect(() => {
    const watch = liveQuery(query).subscribe(setResult, (error) => attempt(() => Promise.reject(error)));
    return () => watch.unsubscribe();
  }, inputs);
  return result;
}
