import type { Run } from '../../../lib/core/model/records';
import { withSites } from '../../../lib/core/recipe/recipe-sites';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { isLocalAddress, siteOf } from '../../../lib/core/url/sites';
import { listFilesToSave } from '../../../lib/data/download/files-to-save';
import { changeColumnRules } from '../../../lib/data/store/column-rules';
import { withColumnRules } from '../../../lib/runtime/panel/column-setup';
import { background } from '../../../lib/runtime/rpc/messages';
import { runWithPermission } from '../../shared/run/run-commands';

/** Changes a run's column rules. Its rows are then rebuilt from the text that the run has stored. */
export async function applyColumnRules({ id }: Run, change: (recipe: Recipe) => Recipe): Promise<void> {
  await changeColumnRules(id, change);
  void background.sendMessage('refreshRows', id);
}

/** Saves a column's files, after asking for permission for the sites that they are on. */
export async function saveColumnFiles({ id }: Run, column: string): Promise<void> {
  const files = await listFilesToSave(id, column);
  const origins = new Set(files.flatMap(({ url, refusal }) => (refusal ? [] : new URL(url).origin)));
  const sites = [...origins].filter((origin) => !isLocalAddress(origin)).map(siteOf);
  const recipe = await changeColumnRules(id, (old) => withSites(withColumnRules(old, column, { save: true }), sites));
  await runWithPermission({ runId: id, way: 'files' }, recipe);
}
