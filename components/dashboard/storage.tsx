import { useState } from 'preact/hooks';
import { backUp } from '../../lib/backup/backup';
import { restore } from '../../lib/backup/restore';
import { fileName } from '../../lib/export/file-name';
import { saveBlob } from '../../lib/export/save-file';
import type { Run } from '../../lib/store/records';
import { sizeOf } from '../../lib/store/runs';
import { byteSize, count } from '../../lib/words';
import { Button } from '../shared/button';
import { FileButton } from '../shared/file-button';
import { announce, attempt } from '../shared/toast';

/** How much is stored, and the way to another computer. */
export function Storage({ runs, hasRecipes }: { runs: Run[]; hasRecipes: boolean }) {
  const [busy, setBusy] = useState<string>();
  const doing = (says: string, work: () => Promise<void>) => {
    setBusy(says);
    return attempt(() => work().finally(() => setBusy(undefined)));
  };

  async function save() {
    const name = fileName('Gleaner backup', '.jsonl.gz', Date.now());
    await saveBlob(await backUp(), name);
    announce(`Saved all recipes and runs as “${name}”.`);
  }

  async function take(file: File) {
    const { recipes, runs: added, known } = await restore(file);
    announce(
      `Restored ${count(recipes, 'recipe')} and ${count(added, 'run')}.${known ? ` ${count(known, 'was', 'were')} here already.` : ''}`,
    );
  }

  const bytes = runs.reduce((sum, run) => sum + sizeOf(run), 0);
  return (
    <footer class="row soft">
      <span class="grow clip" role="status">
        {busy ?? (runs.length ? `About ${byteSize(bytes)}` : '')}
      </span>
      <Button look="link" disabled={!!busy || !hasRecipes} onClick={() => doing('Backing up…', save)}>
        Back up
      </Button>
      <FileButton look="link" disabled={!!busy} onFiles={(file) => doing('Restoring…', () => take(file))}>
        Restore
      </FileButton>
    </footer>
  );
}
