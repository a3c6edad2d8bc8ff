import { suggestLists } from '../detect/suggest';
import { extract } from '../extract/extract';
import { shorten } from '../words';
import type { FoundList } from './protocol';

export function foundLists(): FoundList[] {
  return suggestLists(document, location.href).map((list) => {
    const [items = []] = extract(document, { lists: [list] }, location.href).lists;
    return { list, rows: items.length, example: shorten(String(items[0]?.fields[0] ?? ''), 28) };
  });
}
