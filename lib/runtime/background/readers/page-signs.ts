import { isOneOf } from '../../../core/base/collections';
import type { ReadEnd } from '../../../core/model/reader';
import type { PageType } from '../../../core/recipe/schema';
import { SHEET_NOT_FETCHED } from '../../../page/dom/doubts';
import { mayBePlaceholder, valueTablesOf } from '../../../page/parse/value-tables';
import type { HeldReading } from './held-reading';

/** A kind of sign causes a check this many times. After that it does so at its 4th, 16th and 64th page, and so on. */
const FIRST_CHECKS = 3;

/** True if the site seems to serve the page only to a real browser. */
export const refusesFetch = ({ problem, status = 0 }: ReadEnd) =>
  isOneOf(problem?.reason, 'login', 'challenge') || [400, 401, 403, 406].includes(status);

/** Something about a fetched page that a tab may see otherwise. */
export interface Sign {
  kind: string;
  /** With a key, the sign is settled once a tab has agreed with a page that had it. */
  key?: string;
  /** True if the page's values are likely to be useless, so that the crawl waits for the check. */
  isUrgent?: boolean;
}

/** Tells which fetched pages of one type are unlike those that a tab has agreed with. */
export class PageSigns {
  private readonly settled = new Set<string | undefined>();
  private readonly sightings = new Map<string, number>();
  private readonly everFilled = new Set<string>();

  constructor(private readonly page: PageType) {}

  /** Returns the page's signs that are not settled. */
  of({ end, values }: HeldReading): Sign[] {
    if (!values) return refusesFetch(end) ? [{ kind: 'refused', isUrgent: true }] : [];
    const { doubt } = end;
    const signs: Sign[] = doubt
      ? [{ kind: doubt, key: doubt === SHEET_NOT_FETCHED ? doubt : undefined, isUrgent: true }]
      : [];
    const { hashes, isShell } = end.scriptProfile ?? {};
    if (!hashes || values.exhausted) return this.unsettled(signs);
    for (const hash of hashes) signs.push({ kind: 'script', key: `script ${hash}` });
    const columns = valueTablesOf(this.page, values).flatMap((table) => table.columns);
    for (const [i, { kind: read, cells }] of columns.entries()) {
      const [kind, filled] = [`column ${i}`, cells.filter(Boolean)];
      if (read === 'next') continue;
      if (filled.length) this.everFilled.add(kind);
      if (filled.some(mayBePlaceholder)) signs.push({ kind, key: `${kind} placeholder` });
      if (filled.length && filled.length < cells.length) signs.push({ kind, key: `${kind} gaps` });
      if (filled.length) continue;
      if (isShell) signs.push({ kind: 'shell', isUrgent: true });
      // A column that no fetch has filled may be one that a script adds to a few pages.
      const isExpected = this.everFilled.has(kind) || isOneOf(read, 'find', 'article');
      signs.push(isExpected ? { kind, key: `${kind} empty` } : { kind: 'never filled' });
    }
    return this.unsettled(signs);
  }

  unsettled(signs: Sign[]): Sign[] {
    return signs.filter(({ key }) => !key || !this.settled.has(key));
  }

  /** Counts a page's signs, and returns those that call for a check this time. */
  count(signs: Sign[]): Sign[] {
    for (const kind of new Set(signs.map((sign) => sign.kind)))
      this.sightings.set(kind, (this.sightings.get(kind) ?? 0) + 1);
    return signs.filter(({ kind }) => {
      const n = this.sightings.get(kind) ?? 0;
      // A site that has begun to refuse requests must not get more of them.
      return (n <= FIRST_CHECKS && kind !== 'refused') || Number.isInteger(Math.log2(n) / 2);
    });
  }

  settle(signs: Sign[]): void {
    for (const { key } of signs) this.settled.add(key);
  }

  /** Starts the counts anew, after a check that was worth its while. */
  resetCounts(): void {
    this.sightings.clear();
  }
}
