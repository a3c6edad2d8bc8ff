const MAX_RECIPE_MB = 20;

export function refuseLargeRecipe(bytes: number): void {
  if (bytes > MAX_RECIPE_MB * 2 ** 20) throw new Error(`The recipe is larger than the limit of ${MAX_RECIPE_MB} MB.`);
}
