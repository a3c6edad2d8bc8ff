import { count } from '../../../lib/core/base/text';
import { hasEnded, lackedTab } from '../../../lib/core/model/gaps';
import type { Run } from '../../../lib/core/model/records';
import { crawlSettings, withCrawl } from '../../../lib/core/recipe/crawl-settings';
import { db } from '../../../lib/data/store/database';
import { saveRecipe } from '../../../lib/data/store/recipes';
import { isUnderWay } from '../../../lib/data/store/runs';
import { background } from '../../../lib/runtime/rpc/messages';
import { Button } from '../controls/button';
import { useLiveQuery } from '../controls/use-live-query';
import { runWithPermission } from './run-commands';

/** Turns the recipe's login on and starts anew, since pages that were read without it may differ. */
async function runAgainWithLogin(run: Run): Promise<void> {
  const saved = await db.recipes.get(run.recipeId);
  if (!saved) return;
  const recipe = withCrawl(saved.recipe, { login: true });
  await saveRecipe(saved.id, { recipe });
  if (isUnderWay(run)) await background.sendMessage('stopRun', run.id);
  await runWithPermission({ recipeId: saved.id, trial: run.trial }, recipe);
}

/** Offers the person's login to a run that went without it and was asked for one. */
export function OfferLogin({ run }: { run: Run }) {
  const saved = useLiveQuery(() => db.recipes.get(run.recipeId), [run.recipeId]);
  const pages = hasEnded(run) ? (run.progress.logins ?? 0) : 0;
  const isBlocked = (run.state === 'paused' && run.pause?.lacksLogin) || (hasEnded(run) && lackedTab(run));
  if (!saved || crawlSettings(saved.recipe).login || !(pages || isBlocked)) return null;
  return (
    <p class="soft">
      {pages > 0 && `${count(pages, 'page')} asked for a login. `}
      <Button variant="link" onClick={() => runAgainWithLogin(run)}>
        Use my login and run again
      </Button>
    </p>
  );
}
