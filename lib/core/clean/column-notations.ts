import { CENTS, HUNDREDS, type Interpretation } from './interpretation';

interface ColumnEvidence {
  evidence: Set<string>;
  /** One ambiguous value for each combination of hints, with the notations that such values have been read in. */
  ambiguous: Map<string, { interpretation: Interpretation<unknown>; notations: Set<string | undefined> }>;
}

/**
 * Learns how each column writes its numbers or dates from its own values, which count for more than the page's
 * language.
 */
export class ColumnNotations {
  private readonly columns = new Map<string, ColumnEvidence>();

  resolve<T>(name: string, interpretation: Interpretation<T>): T | undefined {
    const { evidence, byNotation, currency, likely, besideCents, besideHundreds } = interpretation;
    const key = currency ? `${name}\n${currency}` : name;
    const column: ColumnEvidence = this.columns.get(key) ?? { evidence: new Set(), ambiguous: new Map() };
    this.columns.set(key, column);
    if (evidence) column.evidence.add(evidence);
    if (!byNotation) return interpretation.value;
    const notation = notationOf(interpretation, column.evidence);
    const hints = `${likely} ${besideCents} ${besideHundreds}`;
    if (!column.ambiguous.has(hints)) column.ambiguous.set(hints, { interpretation, notations: new Set() });
    column.ambiguous.get(hints)?.notations.add(notation);
    return byNotation[notation ?? ''];
  }

  /** True if a later value has shown that an earlier one was misread. Calling this starts the next pass. */
  needsAnotherPass(): boolean {
    const columns = [...this.columns.values()];
    const wasMisread = columns.some(({ evidence: columnEvidence, ambiguous: read }) =>
      read
        .values()
        .some(
          ({ interpretation, notations }) =>
            notations.size > 1 || !notations.has(notationOf(interpretation, columnEvidence)),
        ),
    );
    for (const { ambiguous: read } of columns) read.clear();
    return wasMisread;
  }
}

/** Resolves some values of one column, each with the evidence of all the others. */
export function resolveColumn<T>(interpretations: Interpretation<T>[]): (T | undefined)[] {
  const notations = new ColumnNotations();
  for (const interpretation of interpretations) notations.resolve('', interpretation);
  return interpretations.map((interpretation) => notations.resolve('', interpretation));
}

function notationOf(
  { byNotation = {}, likely, besideCents, besideHundreds }: Interpretation<unknown>,
  columnEvidence: Set<string>,
) {
  const [proven, other] = Object.keys(byNotation).filter((notation) => columnEvidence.has(notation));
  // If the values prove both notations, neither can be relied on.
  if (other) return;
  if (columnEvidence.has(CENTS) && proven !== '.') return !proven || proven === besideCents ? besideCents : undefined;
  return proven ?? likely ?? (columnEvidence.has(HUNDREDS) ? besideHundreds : undefined);
}
