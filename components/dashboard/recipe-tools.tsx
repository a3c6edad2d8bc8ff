import { Braces, ClipboardCopy, CopyPlus, FileDown, Pencil, Trash2 } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { fileName } from '../../lib/export/file-name';
import { saveBlob } from '../../lib/export/save-file';
import { worker } from '../../lib/messages';
import { recipeToJson } from '../../lib/recipe/parse';
import { addRecipe } from '../../lib/store/recipes';
import type { SavedRecipe } from '../../lib/store/records';
import { count } from '../../lib/words';
import { Button } from '../shared/button';
import { dashboardHash, openBuilder } from '../shared/screens';
import { announce } from '../shared/toast';
import { DeleteDialog } from './delete-dialog';
import { JsonDialog } from './json-dialog';

export function RecipeTools({ saved, runs }: { saved: SavedRecipe; runs: number }) {
  const { id, recipe, examples } = saved;
  const [dialog, setDialog] = useState<'json' | 'delete'>();
  const close = () => setDialog(undefined);

  async function edit() {
    const tab = await browser.tabs.create({ url: 'about:blank' });
    await openBuilder(tab.id as number, id);
  }

  async function saveAsFile() {
    const name = fileName(recipe.name, '.json');
    await saveBlob(new Blob([recipeToJson(recipe)], { type: 'application/json' }), name);
    announce(`Saved the recipe as “${name}”.`);
  }

  async function copy() {
    await navigator.clipboard.writeText(recipeToJson(recipe));
    announce('Copied. It can be pasted into anyone’s Gleaner dashboard.');
  }

  async function duplicate() {
    location.hash = dashboardHash((await addRecipe({ ...recipe, name: `${recipe.name} copy` }, examples)).id);
  }

  return (
    <div class="tools row wrap">
      <Button look="quiet" icon={Pencil} onClick={edit}>
        Edit on the page
      </Button>
      <Button look="quiet" icon={Braces} onClick={() => setDialog('json')}>
        Edit as JSON
      </Button>
      <Button look="quiet" icon={FileDown} onClick={saveAsFile}>
        Share as file
      </Button>
      <Button look="quiet" icon={ClipboardCopy} onClick={copy}>
        Copy to clipboard
      </Button>
      <Button look="quiet" icon={CopyPlus} onClick={duplicate}>
        Duplicate
      </Button>
      <Button look="quiet" icon={Trash2} onClick={() => setDialog('delete')}>
        Delete recipe
      </Button>
      {dialog === 'json' && <JsonDialog saved={saved} onClose={close} />}
      {dialog === 'delete' && (
        <DeleteDialog
          title={`Delete “${recipe.name}”?`}
          loses={runs ? `The rows of its ${count(runs, 'run')} go with it.` : 'It has no runs.'}
          onDelete={() => worker.sendMessage('deleteRecipe', id)}
          onClose={close}
        />
      )}
    </div>
  );
}
