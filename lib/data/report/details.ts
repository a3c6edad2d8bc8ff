import type { LogEntry, Visit } from '../../core/model/records';
import { db } from '../store/database';
import { reportedVisits } from '../store/visits';

/** The order of the groups, by their visits' state. A visit that was read is listed because it was empty. */
const STATE_ORDER: (Visit['state'] | undefined)[] = ['failed', 'refused', 'read', 'noted', 'skipped'];

/** The index returns visits by address. Up to this many are loaded, to be sorted into the order of the run. */
const MAX_SORTED = 1000;

export interface ReportGroup {
  heading: string;
  pages: number;
  /** The group's addresses, or the first few. */
  urls: string[];
  /** True if opening one of the addresses may act on the person's account. */
  isAction?: boolean;
}

/** The parts of a report that are not kept in the run's own record. */
interface ReportDetails {
  groups: ReportGroup[];
  /** The log, or its last lines. */
  log: LogEntry[];
  logLength: number;
}

export async function loadReportDetails(run: number, max = Infinity): Promise<ReportDetails> {
  const keys = (await reportedVisits(run).uniqueKeys()) as unknown as [number, string][];

  const groups = await Promise.all(
    keys.map(async (key) => {
      const visits = () => db.visits.where('[run+trouble]').equals(key);
      const [pages, some] = await Promise.all([visits().count(), visits().limit(Math.max(max, MAX_SORTED)).toArray()]);
      const group: ReportGroup = {
        heading: key[1],
        pages,
        urls: some
          .sort((a, b) => a.n - b.n)
          .slice(0, max)
          .map(({ url }) => url),
        ...(some[0]?.problem?.action && { isAction: true }),
      };
      return { group, rank: STATE_ORDER.indexOf(some[0]?.state) };
    }),
  );
  const lines = () => db.log.where({ run });
  const [logged, end] = await Promise.all([lines().count(), lines().reverse().limit(max).toArray()]);
  return {
    groups: groups.sort((a, b) => a.rank - b.rank || b.group.pages - a.group.pages).map(({ group }) => group),
    log: end.reverse(),
    logLength: logged,
  };
}
