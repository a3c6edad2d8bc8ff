import type { Exchange } from '../../core/model/exchange';
import type { Problem } from '../../core/model/reader';
import type { PageType } from '../../core/recipe/schema';
import type { DraftReader } from './draft-reader';

/** Loads a page in a tab of Gleaner's own, and returns what it receives. Of a page type, only its way there is used. */
export async function loadExchanges(
  read: DraftReader,
  url: string,
  { steps, frame, response, format }: PageType,
): Promise<{ exchanges: Exchange[]; finalUrl: string; problem?: Problem }> {
  const page = { steps, frame, response, format, live: true };
  const { exchanges = [], finalUrl, problem } = await read({ kind: 'page', url, page, include: { exchanges: true } });
  return { exchanges, finalUrl, problem };
}
