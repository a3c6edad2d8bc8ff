import { columnsOf } from '../../lib/recipe/scopes';
import { saveRecipe, versionsOf } from '../../lib/store/recipes';
import type { SavedRecipe, Version } from '../../lib/store/records';
import { dateAndTime, listed } from '../../lib/words';
import { Button } from '../shared/button';
import { Dialog } from '../shared/dialog';
import { announce } from '../shared/toast';
import { useLive } from '../shared/use-live';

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
