import { decodeText } from '../read/decode';
import { parseRecipe } from './parse';
import { refuseLargeRecipe } from './recipe-size';
import type { Recipe } from './schema';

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

export async function readRecipe(file: Blob): Promise<Recipe> {
  return parseRecipe(await recipeFileText(file));
}
