import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';

/** What some work gives for the latest inputs, or why it failed. Neither while it goes on. */
export function useAsync<T>(work: () => T | Promise<T>, inputs: unknown[]): { value?: T; fault?: string } {
  const [result, setResult] = useState<{ value?: T; fault?: string; inputs: unknown[] }>();
  useEffect(() => {
    let current = true;
    (async () => work())().then(
      (value) => current && setResult({ value, inputs }),
      (error) => current && setResult({ fault: messageOf(error), inputs }),
    );
    return () => {
      current = false;
    };
  }, inputs);
  return result?.inputs.every((each, i) => each === inputs[i]) ? result : {};
}
