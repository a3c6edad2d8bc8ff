import { decodeText } from '../../core/base/decode';
import { messageOf } from '../../core/base/words';
import { refuseLargeRecipe } from '../../core/recipe/recipe-size';
import type { Recipe } from '../../core/recipe/schema';
import { parseJson, validateRecipe } from '../validate/parse';
import { convertSitemap, type Imported, nameOf } from '../web-scraper/convert';
import { sitemapsIn } from '../web-scraper/find';
import { rawOf } from '../web-scraper/selectors';

export type { Imported };

/** The text of a recipe file. Bytes that are not text are refused: a wrong letter in a selector empties a column. */
async function recipeFileText(file: Blob): Promise<string> {
  refuseLargeRecipe(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decodeText(bytes, { charset: 'utf-8', fatal: true });
  } catch {
    throw new Error('The recipe is not UTF-8 text. Save it as UTF-8 and try again.');
  }
}

/**
 * A file's recipe, or those of the Web Scraper sitemaps in it. `check` makes a recipe of the file's own JSON. A sitemap
 * that cannot be imported is a note on the others, and an error if there are none.
 */
export async function readRecipes(
  file: Blob,
  check: (json: unknown) => Recipe | Promise<Recipe> = validateRecipe,
): Promise<[Imported, ...Imported[]]> {
  const text = await recipeFileText(file);
  const sitemaps = sitemapsIn(text);
  if (!sitemaps.length) return [{ recipe: await check(parseJson(text)), notes: [] }];
  const faults: string[] = [];
  const [first, ...more] = sitemaps.flatMap((sitemap, i) => {
    try {
      if (sitemap instanceof Error) throw sitemap;
      return convertSitemap(rawOf(sitemap));
    } catch (error) {
      const which =
        sitemap instanceof Error ? (sitemaps.length > 1 ? ` number ${i + 1}` : '') : ` “${nameOf(rawOf(sitemap))}”`;
      faults.push(`The Web Scraper sitemap${which} cannot be imported: ${messageOf(error).replace(/\.?$/, '.')}`);
      return [];
    }
  });
  if (!first) throw new Error(faults.join('\n'));
  return [{ ...first, notes: [...faults, ...first.notes] }, ...more];
}
