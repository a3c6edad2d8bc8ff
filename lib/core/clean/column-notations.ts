import { CENTS, HUNDREDS, type Interpretation } from './interpretation';

interface Column {
  shown: Set<string>;
  /** One unclear value of each sort, with the ways in which that sort has been read. */
  read: Map<string, { reading: Interpretation<unknown>; ways: Set<string | undefined> }>;
}

/** How each column writes its numbers or dates, as far as its own values show. That counts for more than the language. */
export class ColumnNotations {
  private readonly columns = new Map<string, Column>();

  resolve<T>(name: string, reading: Interpretation<T>): T | undefined {
    const { shows, either, currency, usual, besideCents, besideHundreds } = reading;
    const key = currency ? `${name}\n${currency}` : name;
    const column: Column = this.columns.get(key) ?? { shown: new Set(), read: new Map() };
    this.columns.set(key, column);
    if (shows) column.shown.add(shows);
    if (!either) return reading.value;
    const way = wayOf(reading, column.shown);
    const sort = `${usual} ${besideCents} ${besideHundreds}`;
    if (!column.read.has(sort)) column.read.set(sort, { reading, ways: new Set() });
    column.read.get(sort)?.ways.add(way);
    return either[way ?? ''];
  }

  /** Whether a later value has shown that an earlier one was misread. Asking begins the next round. */
  needsAnotherPass(): boolean {
    const columns = [...this.columns.values()];
    const wasMisread = columns.some(({ shown, read }) =>
      read.values().some(({ reading, ways }) => ways.size > 1 || !ways.has(wayOf(reading, shown))),
    );
    for (const { read } of columns) read.clear();
    return wasMisread;
  }
}

/** What some values of one column are, each in the light of all the others. */
export function resolveColumn<T>(readings: Interpretation<T>[]): (T | undefined)[] {
  const ways = new ColumnNotations();
  for (const reading of readings) ways.resolve('', reading);
  return readings.map((reading) => ways.resolve('', reading));
}

function wayOf({ either = {}, usual, besideCents, besideHundreds }: Interpretation<unknown>, shown: Set<string>) {
  const [proven, other] = Object.keys(either).filter((way) => shown.has(way));
  // Where the values prove both ways, neither can be relied on.
  if (other) return;
  if (shown.has(CENTS) && proven !== '.') return !proven || proven === besideCents ? besideCents : undefined;
  return proven ?? usual ?? (shown.has(HUNDREDS) ? besideHundreds : undefined);
}
