import { useState } from 'preact/hooks';

interface Looks {
  hidden: string[];
  widths: [column: string, px: number][];
}

/** Which of a recipe's columns are hidden, and how wide they are. They hold for all its runs on this computer. */
export function useLooks(recipeId: number): [Looks, (change: Partial<Looks>) => void] {
  const key = `looks ${recipeId}`;
  const [looks, setLooks] = useState(
    (): Looks => ({ hidden: [], widths: [], ...JSON.parse(localStorage.getItem(key) ?? '{}') }),
  );
  function change(part: Partial<Looks>) {
    setLooks({ ...looks, ...part });
    localStorage.setItem(key, JSON.stringify({ ...looks, ...part }));
  }
  return [looks, change];
}
