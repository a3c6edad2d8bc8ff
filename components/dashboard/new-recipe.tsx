import { browser } from 'wxt/browser';
import { permissionFor, siteOf } from '../../lib/address/sites';
import { nameOfAddress } from '../../lib/draft/changes';
import { openSource } from '../../lib/draft/open-source';
import { crawlSettings, type Recipe } from '../../lib/recipe/schema';
import { firstPageOf, onlyStart } from '../../lib/recipe/start';
import { dashboardHash, dataHash } from '../../lib/screens';
import { addRecipe } from '../../lib/store/recipes';
import { StartDialog } from '../start/start-dialog';

const BLANK: Recipe = { version: 1, name: 'New recipe', start: { urls: [], page: 'start' }, pages: { start: {} } };

/** A recipe that begins with its addresses. What the first of them gives decides where it is picked. */
export function NewRecipe({ onClose }: { onClose(): void }) {
  async function create(started: Recipe, example?: string) {
    const url = example ?? (firstPageOf(started) as string);
    const allowed = await browser.permissions.request({ origins: [permissionFor(siteOf(url))] });
    const opened = allowed && started.start.urls ? await openSource(url, {}, crawlSettings(started).login) : undefined;
    const isData = opened && ('fault' in opened ? opened.isData : opened.format !== 'html');
    const { id } = await addRecipe(
      { ...started, name: onlyStart(started) ? nameOfAddress(url) : new URL(url).hostname },
      example ? { start: example } : {},
    );
    location.hash = isData ? dataHash(id, started.start.page) : dashboardHash(id);
  }

  return (
    <StartDialog
      recipe={BLANK}
      title="New recipe from pages, an API, a feed or a CSV address"
      onSave={create}
      onClose={onClose}
    />
  );
}
