export type RecipePath = readonly PropertyKey[];

export interface ValidationError {
  path: RecipePath;
  cause: string;
}

const MAX_SHOWN = 8;

/** Thrown for a recipe that cannot be used. The message names each path and its cause, one to a line. */
export class RecipeError extends Error {
  override name = 'RecipeError';

  constructor(errors: ValidationError[]) {
    const lines = errors.slice(0, MAX_SHOWN).map(({ path, cause }) => `${formatPath(path)} ${cause}.`);
    if (errors.length > MAX_SHOWN) lines.push(`…and ${errors.length - MAX_SHOWN} more.`);
    super(lines.join('\n'));
  }
}

function formatPath(path: RecipePath): string {
  const steps = path.map((key) =>
    typeof key === 'string' && /^[\p{L}_$][\p{L}\d_-]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`,
  );
  return steps.join('').replace(/^\./, '') || 'The recipe';
}

const MAX_RECIPE_MB = 20;

export function assertRecipeSize(bytes: number): void {
  if (bytes > MAX_RECIPE_MB * 2 ** 20) throw new Error(`The recipe is larger than the limit of ${MAX_RECIPE_MB} MB.`);
}
