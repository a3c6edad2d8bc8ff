import { decodeText } from '../read/decode';

const MAX_RECIPE_MB = 20;

export function refuseLargeRecipe(bytes: number): void {
  if (bytes > MAX_RECIPE_MB * 2 ** 20) throw new Error(`The recipe is larger than the limit of ${MAX_RECIPE_MB} MB.`);
}

/** The text of a recipe file. Bytes that are not text are refused: a wrong letter in a selector empties a column. */
export async function recipeFileText(file: Blob): Promise<string> {
  refuseLargeRecipe(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decodeText(bytes, { charset: 'utf-8', fatal: true });
  } catch {
    throw new Error('The recipe is not UTF-8 text. Save it as UTF-8 and try again.');
  }
}
