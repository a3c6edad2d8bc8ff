import { formatDateTime, formatList } from '../../../lib/core/base/text';
import type { RecipeVersion, SavedRecipe } from '../../../lib/core/model/records';
import { columnsOf } from '../../../lib/core/recipe/scopes';
import { saveRecipe, versionsOf } from '../../../lib/data/store/recipes';
import { Button } from '../../shared/controls/button';
import { Dialog } from '../../shared/controls/dialog';
import { showToast } from '../../shared/controls/toast';
import { useLiveQuery } from '../../shared/controls/use-live-query';

export function VersionsDialog({ saved: { id }, onClose }: { saved: SavedRecipe; onClose(): void }) {
  const versions = useLiveQuery(() => versionsOf(id), [id]);

  async function restore({ recipe, memory, at }: RecipeVersion) {
    await saveRecipe(id, { recipe: { ...recipe, memory } }, 'Before an earlier one was restored');
    showToast(`Restored the version of ${formatDateTime(at)}.`);
    onClose();
  }

  return (
    <Dialog title="Earlier versions" closeLabel="Close" onClose={onClose}>
      {versions?.length === 0 && <p class="soft">None yet. When you change the recipe, the one before is kept here.</p>}
      <ul class="versions">
        {versions?.map((version) => (
          <li key={version.id} class="row">
            <div class="grow">
              <b>{formatDateTime(version.at)}</b> <span class="soft">{version.why}</span>
              <p class="soft clip">{formatList(columnsOf(version.recipe), 8) || 'No columns'}</p>
            </div>
            <Button onClick={() => restore(version)}>Restore this</Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
