import { CENTS, HUNDREDS, type Interpretation } from './interpretation';

interface ColumnEvidence {
  evidence: Set<string>;
  /** One ambiguous value for each combination of hints, with the notations that such values have been read in. */
  ambiguous: Map<string, { reading: Interpretation<unknown>; ways: Set<string | undefined> }>;
}

/**
 * Learns how each column writes its numbers or dates from its own values, which count for more than the page's
 * language.
 */
export class ColumnNotations {
  private readonly columns = new Map<string, ColumnEvidence>();

  resolve<T>(name: string, reading: Interpretation<T>): T | undefined {
    const { evidence: shows, byNotation: either, currency, likely: usual, besideCents, besideHundreds } = reading;
    const key = currency ? `${name}\n${currency}` : name;
    const column: ColumnEvidence = this.columns.get(key) ?? { evidence: new Set(), ambiguous: new Map() };
    this.columns.set(key, column);
    if (shows) column.evidence.add(shows);
    if (!either) return reading.value;
    const way = notationOf(reading, column.evidence);
    const hints = `${usual} ${besideCents} ${besideHundreds}`;
    if (!column.ambiguous.has(hints)) column.ambiguous.set(hints, { reading, ways: new Set() });
    column.ambiguous.get(hints)?.ways.add(way);
    return either[way ?? ''];
  }

  /** True if a later value has shown that an earlier one was misread. Calling this starts the next pass. */
  needsAnotherPass(): boolean {
    const columns = [...this.columns.values()];
    const wasMisread = columns.some(({ evidence: shown, ambiguous: read }) =>
      read.values().some(({ reading, ways }) => ways.size > 1 || !ways.has(notationOf(reading, shown))),
    );
    for (const { ambiguous: read } of columns) read.clear();
    return wasMisread;
  }
}

/** Resolves some values of one column, each with the evidence of all the others. */
export function resolveColumn<T>(readings: Interpretation<T>[]): (T | undefined)[] {
  const ways = new ColumnNotations();
  for (const reading of readings) ways.resolve('', reading);
  return readings.map((reading) => ways.resolve('', reading));
}

function notationOf(
  { byNotation: either = {}, likely: usual, besideCents, besideHundreds }: Interpretation<unknown>,
  shown: Set<string>,
) {
  const [proven, other] = Object.keys(either).filter((way) => shown.has(way));
  // If the values prove both notations, neither can be relied on.
  if (other) return;
  if (shown.has(CENTS) && proven !== '.') return !proven || proven === besideCents ? besideCents : undefined;
  return proven ?? usual ?? (shown.has(HUNDREDS) ? besideHundreds : undefined);
}
