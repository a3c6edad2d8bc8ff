import { browser } from 'wxt/browser';
import type { Recipe } from '../../lib/core/recipe/schema';
import { pageTypeOf } from '../../lib/core/recipe/scopes';
import { firstStartPageOf, singleStartAddress } from '../../lib/core/recipe/start';
import { hostPermissionFor, siteOf } from '../../lib/core/url/sites';
import { addRecipe } from '../../lib/data/store/recipes';
import { nameOfAddress, withPage } from '../../lib/recipe-io/edit/changes';
import { draftReader } from '../../lib/runtime/panel/draft-reader';
import { openSource } from '../../lib/runtime/panel/open-source';
import { dashboardHash, treeViewHash } from '../../lib/runtime/rpc/screens';
import { StartDialog } from '../shared/start/start-dialog';

const BLANK: Recipe = { version: 1, name: 'New recipe', start: { urls: [], page: 'start' }, pages: { start: {} } };

/** Creates a recipe from its start addresses. The first address's format decides between the panel and the tree view. */
export function NewRecipeDialog({ onClose }: { onClose(): void }) {
  async function create(started: Recipe, example?: string) {
    const url = example ?? (firstStartPageOf(started) as string);
    const allowed = await browser.permissions.request({ origins: [hostPermissionFor(siteOf(url))] });
    const page = pageTypeOf(started, started.start.page);
    const opened =
      allowed && started.start.urls ? await openSource(draftReader(started, undefined), url, page) : undefined;
    const isData = page.post || (opened && ('error' in opened ? opened.isData : opened.format !== 'html'));
    const format = opened && 'format' in opened && opened.format !== 'html' ? opened.format : 'json';
    const recipe = page.post ? withPage(started, started.start.page, { ...page, format }) : started;
    const { id } = await addRecipe(
      { ...recipe, name: singleStartAddress(started) ? nameOfAddress(url) : new URL(url).hostname },
      example ? { start: example } : {},
    );
    location.hash = isData ? treeViewHash(id, started.start.page) : dashboardHash(id);
  }

  return (
    <StartDialog
      recipe={BLANK}
      recipeId={undefined}
      title="New recipe from pages, an API, a feed or a CSV address"
      onSave={create}
      onClose={onClose}
    />
  );
}
