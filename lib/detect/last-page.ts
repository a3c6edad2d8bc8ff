import { selectElements } from '../select/select';
import { lineage } from '../select/tree';

/** A pager has no more words than this. */
const LONGEST_PAGER = 200;

/** The highest number among the links around Next, as in "1 2 3 … 294". */
export function lastPageNumber(document: Document, next: string): number | undefined {
  const [link] = selectElements(document, next);
  const around = link ? lineage(link).slice(1, 4) : [];
  const pager = around.findLast((each) => (each.textContent ?? '').replace(/\s+/g, '').length < LONGEST_PAGER);
  const numbers = [...(pager?.querySelectorAll('a') ?? [])].map((each) =>
    Number(each.textContent?.trim().replace(/[.,]/g, '')),
  );
  return Math.max(0, ...numbers.filter(Number.isInteger)) || undefined;
}
