import { extract } from '../extract/extract';
import type { ScopeValues, Value } from '../extract/values';
import type { Sample } from '../picker/protocol';
import { isNestedTooDeep } from '../read/nesting';
import { parsePage } from '../read/parse-page';
import type { Scope } from '../recipe/schema';
import { kindOf } from '../select/kinds';
import { shareOf } from '../select/tree';
import { fetchText } from './fetched-copy';

/** An advert or two may be added by script. */
const ENOUGH_FILLED = 0.9;
/** Some values change between two loads of a page, and most do not. */
const ENOUGH_SAME = 0.5;

/** Sets what the person sees against what a fetch gives. Each page is fetched once, however often its columns change. */
export class LiveCheck {
  private copy?: { url: string; document: Promise<Document | 'refused' | undefined> };

  /** Whether only a real tab would give the sample's values. Nothing when the page could not be fetched. */
  async isDrawn({ url, page, values }: Sample): Promise<boolean | undefined> {
    if (this.copy?.url !== url) this.copy = { url, document: copyOf(url) };
    const document = await this.copy.document;
    if (!(document instanceof Document)) return document && true;
    const fetched = extract(document, page, url);
    return (!!values.next && !fetched.next) || lacksValues(page, [values], [fetched]);
  }
}

async function copyOf(url: string): Promise<Document | 'refused' | undefined> {
  const { text, status } = await fetchText(url);
  if (text !== undefined) return isNestedTooDeep(text) ? 'refused' : parsePage(text);
  // A site that shows a page to its own tab and not to a fetch. A busy one may do so in a minute.
  return status && status < 500 && status !== 429 ? 'refused' : undefined;
}

export function lacksValues(scope: Scope, seen: ScopeValues[], fetched: ScopeValues[]): boolean {
  const differs = (valueOfItem: (item: ScopeValues) => Value | undefined, mayVary = false) => {
    const [mine = [], theirs = []] = [seen, fetched].map((items) =>
      items.flatMap((item) => valueOfItem(item) ?? []).map(String),
    );
    if (theirs.length < ENOUGH_FILLED * mine.length) return true;
    const known = new Set(theirs);
    // A script may show a date in the person's own way, and the markup holds the same day.
    const isSame = (value: string) =>
      known.has(value) || (kindOf(value) === 'date' && kindOf(theirs[0] ?? '') === 'date');
    return !mayVary && mine.length > 0 && shareOf(mine, isSame) < ENOUGH_SAME;
  };
  const inList = (items: ScopeValues[], i: number) => items.flatMap((item) => item.lists[i] ?? []);
  return (
    (scope.fields ?? []).some(({ read }, i) =>
      differs((item) => item.fields[i], read === 'image' || read === 'html' || read === 'article'),
    ) ||
    (scope.links ?? []).some((_, i) => differs((item) => item.links[i]?.map(({ url }) => url), true)) ||
    (scope.lists ?? []).some((list, i) => lacksValues(list, inList(seen, i), inList(fetched, i)))
  );
}
