import { useState } from 'preact/hooks';
import { type Looks, saveLooks, storedLooks } from '../../../lib/data/store/looks';

export function useLooks(recipeId: number): [Looks, (change: Partial<Looks>) => void] {
  const [looks, setLooks] = useState((): Looks => storedLooks(recipeId) ?? { hidden: [], widths: [] });
  function change(part: Partial<Looks>) {
    setLooks({ ...looks, ...part });
    saveLooks(recipeId, { ...looks, ...part });
  }
  return [looks, change];
}
