import {
  Blocks,
  Braces,
  CalendarClock,
  ClipboardCopy,
  CopyPlus,
  Ellipsis,
  FileDown,
  History,
  List,
  ListTree,
  Pencil,
  Trash2,
  Waypoints,
} from 'lucide-preact';
import { useState } from 'preact/hooks';
import { fileName } from '../../lib/core/base/file-name';
import { count } from '../../lib/core/base/words';
import type { SavedRecipe } from '../../lib/core/model/records';
import { formatOf, readsData } from '../../lib/core/recipe/format';
import type { Recipe } from '../../lib/core/recipe/schema';
import { columnsOf } from '../../lib/core/recipe/scopes';
import { lacksStart } from '../../lib/core/recipe/start';
import { saveBlob } from '../../lib/data/download/save-file';
import { addRecipe, forSharing, saveRecipe } from '../../lib/data/store/recipes';
import { recipeToJson } from '../../lib/recipe-io/validate/parse';
import { type PersonalPart, personalPartsOf } from '../../lib/runtime/panel/sharing';
import { worker } from '../../lib/runtime/rpc/messages';
import { dashboardHash, dataHash, openBuilderInNewTab } from '../../lib/runtime/rpc/screens';
import { Button } from '../shared/controls/button';
import { announce } from '../shared/controls/toast';
import { useWatch } from '../shared/schedule/next-run';
import { ScheduleDialog } from '../shared/schedule/schedule-dialog';
import { StartDialog } from '../shared/start/start-dialog';
import { VersionsDialog } from './changes/versions-dialog';
import { DeleteDialog } from './delete-dialog';
import { GatewayDialog } from './gateway-dialog';
import { JsonDialog } from './json-dialog';
import { ShareDialog } from './share-dialog';
import { ToolsDialog } from './tools-dialog';

export function RecipeTools({ saved, runs }: { saved: SavedRecipe; runs: number }) {
  const { id, recipe, examples } = saved;
  const [dialog, setDialog] = useState<'start' | 'schedule' | 'json' | 'versions' | 'tools' | 'gateway' | 'delete'>();
  const [sharing, setSharing] = useState<{ says: string; parts: PersonalPart[]; onShare(shared: Recipe): unknown }>();
  const [showsAll, showAll] = useState(false);
  const watch = useWatch(id);
  const close = () => setDialog(undefined);

  const pages = Object.entries(recipe.pages);
  const [dataType] = pages.find(([, page]) => readsData(page)) ?? [];

  /** The pages that it was picked on say nothing about other start addresses. */
  function restart(changed: Recipe, example?: string) {
    const { [recipe.start.page]: _, ...others } = examples;
    return saveRecipe(id, {
      recipe: changed,
      examples: example ? { ...others, [recipe.start.page]: example } : others,
    });
  }

  async function saveAsFile(shared: Recipe) {
    const name = fileName(recipe.name, '.json');
    await saveBlob(new Blob([recipeToJson(shared)], { type: 'application/json' }), name);
    announce(`Saved the recipe as “${name}”.`);
  }

  async function copy(shared: Recipe) {
    await navigator.clipboard.writeText(recipeToJson(shared));
    announce('Copied. It can be pasted into anyone’s Gleaner dashboard.');
  }

  function share(says: string, onShare: (shared: Recipe) => Promise<void>) {
    const parts = personalPartsOf(recipe);
    return parts.length ? setSharing({ says, parts, onShare }) : onShare(forSharing(saved));
  }

  async function duplicate() {
    location.hash = dashboardHash(
      (await addRecipe({ ...forSharing(saved), name: `${recipe.name} copy` }, examples)).id,
    );
  }

  return (
    <div class="tools row wrap">
      {dataType !== undefined && (
        <Button look="quiet" icon={ListTree} onClick={() => location.assign(dataHash(id, dataType))}>
          Edit in the data
        </Button>
      )}
      {pages.some(([, page]) => formatOf(page) === 'html') && (
        <Button look="quiet" icon={Pencil} onClick={() => openBuilderInNewTab(id)}>
          Edit on the page
        </Button>
      )}
      <Button look="quiet" icon={List} onClick={() => setDialog('start')}>
        Where to start
      </Button>
      <Button
        look="quiet"
        icon={CalendarClock}
        disabled={lacksStart(recipe) || !columnsOf(recipe).length}
        onClick={() => setDialog('schedule')}
      >
        Schedule
      </Button>
      <Button look="quiet" icon={FileDown} onClick={() => share('Save the file', saveAsFile)}>
        Share as file
      </Button>
      <Button look="quiet" icon={Ellipsis} pressed={showsAll} onClick={() => showAll(!showsAll)}>
        More
      </Button>
      {showsAll && (
        <div class="rare row wrap">
          <Button look="quiet" icon={ClipboardCopy} onClick={() => share('Copy', copy)}>
            Copy to clipboard
          </Button>
          <Button look="quiet" icon={CopyPlus} onClick={duplicate}>
            Duplicate
          </Button>
          <Button look="quiet" icon={History} onClick={() => setDialog('versions')}>
            Versions
          </Button>
          <Button look="quiet" icon={Braces} onClick={() => setDialog('json')}>
            Edit as JSON
          </Button>
          <Button look="quiet" icon={Blocks} onClick={() => setDialog('tools')}>
            Other tools
          </Button>
          <Button look="quiet" icon={Waypoints} onClick={() => setDialog('gateway')}>
            Gateway
          </Button>
          <Button look="quiet" icon={Trash2} onClick={() => setDialog('delete')}>
            Delete recipe
          </Button>
        </div>
      )}
      {dialog === 'schedule' && <ScheduleDialog recipe={recipe} watch={watch} recipeId={() => id} onClose={close} />}
      {dialog === 'start' && <StartDialog recipe={recipe} onSave={restart} onClose={close} />}
      {sharing && <ShareDialog {...sharing} recipe={forSharing(saved)} onClose={() => setSharing(undefined)} />}
      {dialog === 'json' && <JsonDialog saved={saved} onClose={close} />}
      {dialog === 'tools' && <ToolsDialog recipe={recipe} onClose={close} />}
      {dialog === 'gateway' && <GatewayDialog saved={saved} onClose={close} />}
      {dialog === 'versions' && <VersionsDialog saved={saved} onClose={close} />}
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
