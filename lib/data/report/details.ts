import type { LogEntry, Visit } from '../../core/model/records';
import { db } from '../store/database';
import { reportedVisits } from '../store/visits';

/** The order of the groups, by their visits' state. A visit that was read is listed because it was empty. */
const STATE_ORDER: (Visit['state'] | undefined)[] = ['failed', 'refused', 'read', 'noted', 'skipped'];

/** The index is by address. Up to this many are read, to be shown in the order of the run. */
const MOST_SORTED = 1000;

export interface ReportGroup {
  heading: string;
  pages: number;
  /** All of them, or the first few. */
  urls: string[];
}

/** The parts of a report that are not kept in the run's own record. */
export interface ReportDetails {
  groups: ReportGroup[];
  /** All of it, or its end. */
  log: LogEntry[];
  logLength: number;
}

export async function loadReportDetails(run: number, most = Infinity): Promise<ReportDetails> {
  const keys = (await reportedVisits(run).uniqueKeys()) as unknown as [number, string][];

  const troubles = await Promise.all(
    keys.map(async (key) => {
      const visits = () => db.visits.where('[run+trouble]').equals(key);
      const [pages, some] = await Promise.all([
        visits().count(),
        visits().limit(Math.max(most, MOST_SORTED)).toArray(),
      ]);
      const group: ReportGroup = {
        heading: key[1],
        pages,
        urls: some
          .sort((a, b) => a.n - b.n)
          .slice(0, most)
          .map(({ url }) => url),
      };
      return { group, rank: STATE_ORDER.indexOf(some[0]?.state) };
    }),
  );
  const lines = () => db.log.where({ run });
  const [logged, end] = await Promise.all([lines().count(), lines().reverse().limit(most).toArray()]);
  return {
    groups: troubles.sort((a, b) => a.rank - b.rank || b.group.pages - a.group.pages).map(({ group }) => group),
    log: end.reverse(),
    logLength: logged,
  };
}
