import type { Run } from '../../../lib/core/model/records';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { withSites } from '../../../lib/core/recipe/sites-of';
import { isLocal, siteOf } from '../../../lib/core/url/sites';
import { fileAddresses } from '../../../lib/data/download/wanted';
import { changeRules } from '../../../lib/data/store/run-rules';
import { withRules } from '../../../lib/runtime/panel/column-setup';
import { worker } from '../../../lib/runtime/rpc/messages';
import { requestRun } from '../../shared/run/actions';

/** The rows follow by themselves, from the text that the run has kept. */
export async function applyRules({ id }: Run, change: (recipe: Recipe) => Recipe): Promise<void> {
  await changeRules(id, change);
  void worker.sendMessage('refreshRows', id);
}

/** Chrome asks for the sites that the files are on. */
export async function saveFilesOf({ id }: Run, column: string): Promise<void> {
  const files = await fileAddresses(id, column);
  const origins = new Set(files.flatMap(({ url, refusal }) => (refusal ? [] : new URL(url).origin)));
  const sites = [...origins].filter((origin) => !isLocal(origin)).map(siteOf);
  const recipe = await changeRules(id, (old) => withSites(withRules(old, column, { save: true }), sites));
  await requestRun({ runId: id, way: 'files' }, recipe);
}
