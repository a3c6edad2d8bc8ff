import { useEffect, useState } from 'preact/hooks';

/** A recipe on its way in: a file, or text. */
export interface PendingImport {
  source: File | string;
  /** Files that came with it. They get their turn after it. */
  more?: File[];
}

export const pendingImportOf = ([source, ...more]: Iterable<File>): PendingImport | undefined =>
  source && { source, more };

/** Whatever is dropped or pasted anywhere on the page, other than into a field. */
export function usePendingImport() {
  const [incoming, setIncoming] = useState<PendingImport>();
  useEffect(() => {
    const life = new AbortController();
    const { signal } = life;
    const receive = (event: Event, data: DataTransfer | null) => {
      // What is dropped or pasted on the dialog of start addresses is no recipe.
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
    return () => life.abort();
  }, []);
  return [incoming, setIncoming] as const;
}
