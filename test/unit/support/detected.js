import { detectAndExtract } from '../../../lib/page/parse/detect-source';
import { validateRecipe } from '../../../lib/recipe-io/validate/parse';
import { detectedRecipe } from '../../../lib/runtime/cli-page/detected-recipe';
import { parsed } from './parsed';

/** What `gleaner detect` says of a page. The recipe must be one that Gleaner accepts. */
export async function detected(html, url = 'https://shop.example/all') {
  const found = await detectedRecipe(detectAndExtract(parsed(html), 'html', url), url);
  return { ...found, page: validateRecipe(found.recipe).pages.start };
}
