import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';

/** Returns the work's result for the latest inputs, or its error. Both are undefined while it runs. */
export function useAsync<T>(work: () => T | Promise<T>, inputs: unknown[]): { value?: T; error?: string } {
  const [result, setResult] = useState<{ value?: T; error?: string; inputs: unknown[] }>();
  useEffect(() => {
    let current = true;
    (async () => work())().then(
      (value) => current && setResult({ value, inputs }),
      (error) => current && setResult({ error: messageOf(error), inputs }),
    );
    return () => {
      current = false;
    };
  }, inputs);
  return result?.inputs.every((each, i) => each === inputs[i]) ? result : {};
}
