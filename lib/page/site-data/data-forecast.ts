import { parseStatedTotal } from '../../core/clean/stated-total';
import type { Exchange } from '../../core/model/exchange';
import type { PageValues } from '../../core/model/values';
import { clicksItems, loadsInPlace, readsResponses } from '../../core/recipe/live';
import type { PageType } from '../../core/recipe/schema';
import { jsonOf } from './exchange';
import { matchRecords } from './match-records';
import { leavesOf } from './records';
import { isRepeatableRequest } from './repeatable';
import { learnRows, textsOfRow } from './row-model';
import { statedPagingIn } from './stated-paging';

/** `perRequest` is absent if the page has all its rows at once, and `isEmbedded` says that its markup has them. */
export interface DataForecast {
  rows?: number;
  perRequest?: number;
  isEmbedded?: boolean;
}

/** Says how a run would take a list from the site's data, going by its first rows. The run finds that out anew. */
export function forecastDataUse(page: PageType, values: PageValues, exchanges: Exchange[]): DataForecast | undefined {
  const [items = [], other] = values.lists;
  if (!loadsInPlace(page) || clicksItems(page) || readsResponses(page) || other) return;
  const [match] = matchRecords(items.map(textsOfRow), exchanges);
  if (!match || match.indexes.some((index, row) => index !== row)) return;
  const { records, exchange } = match;
  const examples = match.indexes.map((row) => ({
    values: items[row] as (typeof items)[0],
    leaves: leavesOf(records[row]),
  }));
  if (!learnRows(examples, values.lang, () => true)) return;
  if (parseStatedTotal(String(values.total ?? '')) === records.length)
    return records.length > items.length ? { rows: records.length, isEmbedded: !exchange.id } : undefined;
  const { total, hasMore } = statedPagingIn(leavesOf(jsonOf(exchange.text), [records]));
  // A run shows two loads before it trusts the data, so a shorter list is read from the page alone.
  const goesOn = total === undefined ? hasMore : total > 2 * records.length;
  return goesOn && exchange.request && isRepeatableRequest(exchange.request)
    ? { rows: total, perRequest: records.length }
    : undefined;
}
