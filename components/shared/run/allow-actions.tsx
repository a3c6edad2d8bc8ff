import { useState } from 'preact/hooks';
import { count } from '../../../lib/core/base/text';
import type { Run } from '../../../lib/core/model/records';
import { db } from '../../../lib/data/store/database';
import { allowActions } from '../../../lib/data/store/recipes';
import { reportedVisits } from '../../../lib/data/store/visits';
import { Button } from '../controls/button';
import { Dialog } from '../controls/dialog';
import { useLiveQuery } from '../controls/use-live-query';
import { runWithPermission } from './run-commands';

const EXAMPLES = 3;

/** Lists what a run left alone because it looks like an action, and lets the person allow it. */
export function AllowActions({ run }: { run: Run }) {
  const saved = useLiveQuery(() => db.recipes.get(run.recipeId), [run.recipeId]);
  const [asked, ask] = useState<{ action: string; times: number; examples: string[] }>();
  const refused = Object.entries(run.progress.actions ?? {}).filter(
    ([action, times]) => times > 0 && !saved?.allowedActions?.includes(action),
  );
  if (!saved) return null;

  async function review(action: string, times: number) {
    const visits = reportedVisits(run.id).filter(({ problem }) => problem?.action === action);
    ask({ action, times, examples: (await visits.limit(EXAMPLES).toArray()).map(({ url }) => url) });
  }

  const allow = async (action: string) => {
    ask(undefined);
    await allowActions(saved.id, [action]);
    await runWithPermission({ recipeId: saved.id, trial: run.trial }, saved.recipe);
  };

  return (
    <>
      {refused.map(([action, times]) => (
        <p key={action} class="caution">
          {count(times, 'link or button looks', 'links or buttons look')} like an action (“{action}”), and{' '}
          {times > 1 ? 'were' : 'was'} left alone.{' '}
          <Button variant="link" onClick={() => review(action, times)}>
            Allow it…
          </Button>
        </p>
      ))}
      {asked && (
        <Dialog
          title={`Allow “${asked.action}”?`}
          actions={
            <Button variant="danger" onClick={() => allow(asked.action)}>
              Allow it and run again
            </Button>
          }
          onClose={() => ask(undefined)}
        >
          <p>Every run of this recipe would then do it as you, and Gleaner cannot undo that. It was met at:</p>
          <div>
            {asked.examples.map((url) => (
              <p key={url} class="clip" title={url}>
                {url}
              </p>
            ))}
            {asked.times > EXAMPLES && <p class="soft">and {(asked.times - EXAMPLES).toLocaleString('en')} more</p>}
          </div>
        </Dialog>
      )}
    </>
  );
}
