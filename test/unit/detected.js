import { detectedRecipe } from '../../lib/draft/detected-recipe';
import { detectedIn } from '../../lib/read/detected';
import { validateRecipe } from '../../lib/recipe/parse';
import { parsed } from './parsed';

/** What `gleaner detect` says of a page. The recipe must be one that Gleaner accepts. */
export async function detected(html, url = 'https://shop.example/all') {
  const found = await detectedRecipe(detectedIn(parsed(html), 'html', url), url);
  return { ...found, page: validateRecipe(found.recipe).pages.start };
}
