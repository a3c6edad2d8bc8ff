import { useEffect, useState } from 'preact/hooks';

/** A file or text that is waiting to be imported as a recipe. */
export interface PendingImport {
  source: File | string;
  /** The files that were dropped with it, which are imported after it. */
  more?: File[];
}

export const pendingImportOf = ([source, ...more]: Iterable<File>): PendingImport | undefined =>
  source && { source, more };

/** Receives whatever is dropped or pasted on the page, except into a field. */
export function usePendingImport() {
  const [incoming, setIncoming] = useState<PendingImport>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const receive = (event: Event, data: DataTransfer | null) => {
      // What is dropped or pasted on the start dialog is a list of addresses, and not a recipe.
      if (document.querySelector('dialog[open] .start')) return event.type === 'drop' && event.preventDefault();
      const inField = event.target instanceof Element && event.target.matches('input, textarea');
      const text = inField ? '' : data?.getData('text/plain');
      const offered = pendingImportOf(data?.files ?? []) ?? (text ? { source: text } : undefined);
      if (!offered) return;
      event.preventDefault();
      setIncoming(offered);
    };
    addEventListener('dragover', (event) => event.preventDefault(), { signal });
    addEventListener('drop', (event) => receive(event, event.dataTransfer), { signal });
    addEventListener('paste', (event) => receive(event, event.clipboardData), { signal });
    return () => controller.abort();
  }, []);
  return [incoming, setIncoming] as const;
}
