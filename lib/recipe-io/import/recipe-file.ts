import { decodeText } from '../../core/base/decode-text';
import { messageOf } from '../../core/base/errors';
import { assertRecipeSize } from '../../core/recipe/recipe-error';
import type { Recipe } from '../../core/recipe/schema';
import { parseRecipeJson, validateRecipe } from '../validate/parse';
import { convertSitemap, type ImportedRecipe, sitemapNameOf } from '../web-scraper/convert';
import { findSitemaps } from '../web-scraper/find-sitemaps';
import { asObject } from '../web-scraper/selectors';

export type { ImportedRecipe as Imported };

/** Invalid UTF-8 is refused, because one wrong letter in a selector empties a column. */
async function recipeFileText(file: Blob): Promise<string> {
  assertRecipeSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decodeText(bytes, 'plain', { fatal: true });
  } catch {
    throw new Error('The recipe is not UTF-8 text. Save it as UTF-8 and try again.');
  }
}

/**
 * Returns a file's recipe, or those converted from the Web Scraper sitemaps in it. `check` makes a recipe of the file's
 * own JSON. A sitemap that cannot be imported becomes a note on the others, or an error if there are none.
 */
export async function readRecipes(
  file: Blob,
  check: (json: unknown) => Recipe | Promise<Recipe> = validateRecipe,
): Promise<[ImportedRecipe, ...ImportedRecipe[]]> {
  const text = await recipeFileText(file);
  const sitemaps = findSitemaps(text);
  if (!sitemaps.length) return [{ recipe: await check(parseRecipeJson(text)), notes: [] }];
  const errors: string[] = [];
  const [first, ...more] = sitemaps.flatMap((sitemap, i) => {
    try {
      if (sitemap instanceof Error) throw sitemap;
      return convertSitemap(asObject(sitemap));
    } catch (error) {
      const which =
        sitemap instanceof Error
          ? sitemaps.length > 1
            ? ` number ${i + 1}`
            : ''
          : ` “${sitemapNameOf(asObject(sitemap))}”`;
      errors.push(`The Web Scraper sitemap${which} cannot be imported: ${messageOf(error).replace(/\.?$/, '.')}`);
      return [];
    }
  });
  if (!first) throw new Error(errors.join('\n'));
  return [{ ...first, notes: [...errors, ...first.notes] }, ...more];
}
