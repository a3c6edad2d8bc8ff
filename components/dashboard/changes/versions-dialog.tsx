import { dateAndTime, listed } from '../../../lib/core/base/words';
import type { SavedRecipe, Version } from '../../../lib/core/model/records';
import { columnsOf } from '../../../lib/core/recipe/scopes';
import { saveRecipe, versionsOf } from '../../../lib/data/store/recipes';
import { Button } from '../../shared/controls/button';
import { Dialog } from '../../shared/controls/dialog';
import { announce } from '../../shared/controls/toast';
import { useLive } from '../../shared/controls/use-live';

export function VersionsDialog({ saved: { id }, onClose }: { saved: SavedRecipe; onClose(): void }) {
  const versions = useLive(() => versionsOf(id), [id]);

  async function restore({ recipe, memory, at }: Version) {
    await saveRecipe(id, { recipe: { ...recipe, memory } }, 'Before an earlier one was restored');
    announce(`Restored the version of ${dateAndTime(at)}.`);
    onClose();
  }

  return (
    <Dialog title="Earlier versions" closing="Close" onClose={onClose}>
      {versions?.length === 0 && <p class="soft">None yet. When you change the recipe, the one before is kept here.</p>}
      <ul class="versions">
        {versions?.map((version) => (
          <li key={version.id} class="row">
            <div class="grow">
              <b>{dateAndTime(version.at)}</b> <span class="soft">{version.why}</span>
              <p class="soft clip">{listed(columnsOf(version.recipe), 8) || 'No columns'}</p>
            </div>
            <Button onClick={() => restore(version)}>Restore this</Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
