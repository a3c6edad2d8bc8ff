import { useState } from 'preact/hooks';
import { fileName } from '../../lib/core/base/file-name';
import { byteSize, messageOf } from '../../lib/core/base/words';
import type { Run } from '../../lib/core/model/records';
import { backUp, secretsLeftOut } from '../../lib/data/backup/backup';
import { DamagedBackup, restore } from '../../lib/data/backup/restore';
import { saveBlob } from '../../lib/data/download/save-file';
import { sizeOf } from '../../lib/data/store/runs';
import { Button } from '../shared/controls/button';
import { FileButton } from '../shared/controls/file-button';
import { announce, attempt, dismiss } from '../shared/controls/toast';
import { leftOutWords, type Outcome, quoted, RestoreDialog, restoredWords, stepsAfter } from './restore-dialog';

/** How much is stored, and the way to another computer. */
export function Storage({ runs, hasRecipes }: { runs: Run[]; hasRecipes: boolean }) {
  const [busy, setBusy] = useState<string>();
  const [outcome, setOutcome] = useState<Outcome>();
  const doing = (says: string, work: () => Promise<void>) => {
    setBusy(says);
    return attempt(() => work().finally(() => setBusy(undefined)));
  };

  async function save() {
    const name = fileName('Gleaner backup', '.jsonl.gz', Date.now());
    await saveBlob(await backUp(), name);
    const { webhooks, hasGateway } = await secretsLeftOut();
    const secrets = [
      ...(webhooks.length ? [`the webhook’s address of ${quoted(webhooks)}`] : []),
      ...(hasGateway ? ['the gateway’s address and key'] : []),
    ];
    announce(
      `Saved all recipes, runs, schedules and column settings as “${name}”. ${leftOutWords(secrets)}`,
      secrets.length > 0,
    );
  }

  async function take(file: File, salvage = false) {
    dismiss();
    try {
      const restored = await restore(file, { salvage });
      if (stepsAfter(restored).length) setOutcome(restored);
      else announce(restoredWords(restored).join(' '), restored.format === 1);
    } catch (error) {
      if (!(error instanceof DamagedBackup)) throw error;
      const act = () => doing('Restoring…', () => take(file, true));
      announce(messageOf(error), true, { says: 'Restore what can be read', act });
    }
  }

  const bytes = runs.reduce((sum, run) => sum + sizeOf(run), 0);
  return (
    <>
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
      {outcome && <RestoreDialog outcome={outcome} onClose={() => setOutcome(undefined)} />}
    </>
  );
}
