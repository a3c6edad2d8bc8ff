import { isLocal, siteOf } from '../../lib/address/sites';
import { withRules } from '../../lib/draft/column-setup';
import { fileAddresses } from '../../lib/files/wanted';
import { worker } from '../../lib/messages';
import type { Recipe } from '../../lib/recipe/schema';
import { withSites } from '../../lib/recipe/sites-of';
import type { Run } from '../../lib/store/records';
import { changeRules } from '../../lib/store/run-rules';
import { requestRun } from '../run/actions';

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
