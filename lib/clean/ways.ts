import { decided, type Reading } from './reading';

/** A column's values prove both ways, so neither can be relied on. */
const MIXED = 'mixed';

/** How each column writes its numbers or dates, as far as its own values show. That counts for more than the language. */
export class Ways {
  private readonly shown = new Map<string, string>();
  /** The ways in which each column's unclear values have been read. */
  private used = new Map<string, Set<string | undefined>>();

  decide<T>(column: string, reading: Reading<T>): T | undefined {
    const { shows, either, usual } = reading;
    if (shows) this.shown.set(column, (this.shown.get(column) ?? shows) === shows ? shows : MIXED);
    if (!either) return reading.value;
    const way = this.shown.get(column) ?? usual;
    this.used.set(column, (this.used.get(column) ?? new Set()).add(way));
    return decided(reading, way);
  }

  /** Whether a later value has shown that an earlier one was misread. Asking begins the next round. */
  needsAnotherRound(): boolean {
    const { used, shown } = this;
    this.used = new Map();
    return [...used].some(([column, ways]) => shown.has(column) && [...ways].some((way) => way !== shown.get(column)));
  }
}
