export type Place = readonly PropertyKey[];

export interface Fault {
  place: Place;
  cause: string;
}

const MOST_SHOWN = 8;

/** A recipe that cannot be used. The message names each place and its cause, one to a line. */
export class RecipeError extends Error {
  override name = 'RecipeError';

  constructor(faults: Fault[]) {
    const lines = faults.slice(0, MOST_SHOWN).map(({ place, cause }) => `${spell(place)} ${cause}.`);
    if (faults.length > MOST_SHOWN) lines.push(`…and ${faults.length - MOST_SHOWN} more.`);
    super(lines.join('\n'));
  }
}

function spell(place: Place): string {
  const steps = place.map((key) =>
    typeof key === 'string' && /^[\p{L}_$][\p{L}\d_-]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return steps.join('').replace(/^\./, '') || 'The recipe';
}
