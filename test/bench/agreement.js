// When a row counts as a labelled record.

export const ENOUGH = 0.9;

export const squash = (value) => [value ?? ''].flat().join('').replace(/\s+/g, '').toLowerCase();
export const distinct = (values) => new Set(values.map(squash)).size;

/** The same value, but for a note or a caption. */
export function identifies(wanted, got) {
  const [short, long] = [wanted, got].sort((a, b) => a.length - b.length);
  return (
    short === long ||
    (!wanted.startsWith('http') && short.length >= Math.max(20, 0.7 * long.length) && long.includes(short))
  );
}

/** A value may drop a caption or add a little, but may not be a whole card's text. */
export function agrees(wanted, got) {
  if (!wanted || !got) return wanted === got;
  return (
    (wanted.includes(got) && got.length >= 0.15 * wanted.length) ||
    (got.includes(wanted) && got.length <= 1.5 * wanted.length + 10)
  );
}

/** For each record, the index of its row, or -1. */
export function pair(wanted, got) {
  const free = got.map(squash);
  return wanted.map(squash).map((value) => {
    const equal = value ? free.indexOf(value) : -1;
    const at = equal < 0 && value ? free.findIndex((each) => each && identifies(value, each)) : equal;
    if (at >= 0) free[at] = null;
    return at;
  });
}
