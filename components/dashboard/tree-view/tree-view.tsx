import { Check, Pencil } from 'lucide-preact';
import { useEffect, useMemo } from 'preact/hooks';
import { browser } from 'wxt/browser';
import type { SavedRecipe } from '../../../lib/core/model/records';
import { columnsOf } from '../../../lib/core/recipe/scopes';
import { hostPermissionFor, siteOf } from '../../../lib/core/url/sites';
import { pageMap } from '../../../lib/runtime/panel/page-map';
import { TreeBuilder } from '../../../lib/runtime/panel/tree-builder';
import { dashboardHash, openBuilderInNewTab } from '../../../lib/runtime/rpc/screens';
import { Button } from '../../shared/controls/button';
import { ErrorMessage } from '../../shared/controls/error-message';
import { RecipeTitle, UndoButtons } from '../../shared/controls/recipe-header';
import { Select } from '../../shared/controls/select';
import { RunButtons } from '../../shared/run/run-buttons';
import { runWithPermission } from '../../shared/run/run-commands';
import { TreePreview } from './tree-preview';
import './tree-view.css';
import { BranchList } from './branch-list';
import { PagingControls } from './paging-controls';
import { RowLinkControls } from './row-link-controls';

const ENCODINGS = [
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'gb18030',
  'big5',
  'euc-kr',
  'utf-16le',
];

/** The builder for JSON, XML and CSV: a tree of the data beside the table that it gives. */
export function TreeView({ saved, type }: { saved: SavedRecipe; type: string }) {
  const bench = useMemo(() => new TreeBuilder(saved, type), []);
  useEffect(() => bench.begin(), []);
  const { draft } = bench;
  const [recipe, here] = [draft.recipe.value, bench.here.value];
  const types = pageMap(recipe);
  const travel = (way: 'past' | 'future') => bench.show(draft.travel(way, bench.type.value) ?? '');

  async function leave(trial?: boolean) {
    await draft.saved;
    location.hash = dashboardHash(saved.id);
    if (trial !== undefined) await runWithPermission({ recipeId: saved.id, trial }, draft.recipe.value);
  }

  return (
    <main class="recipe source">
      <header class="row">
        <RecipeTitle name={recipe.name} onRename={(name) => bench.change((old) => ({ ...old, name }))} />
        <UndoButtons draft={draft} onTravel={travel} />
        <Button icon={Check} onClick={() => leave()}>
          Done
        </Button>
        <RunButtons disabled={!columnsOf(recipe).length} onRun={leave} />
      </header>
      <ErrorMessage text={draft.fault.value && `The last change was not saved. ${draft.fault.value}`} />
      <div class="row">
        {types.length > 1 &&
          types.map(({ type: each, depth }) => (
            <Button key={each} variant="quiet" pressed={each === bench.type.value} onClick={() => bench.show(each)}>
              {depth ? `Each ${each}` : 'The list'}
            </Button>
          ))}
        <span class="soft clip grow">{here?.url}</span>
      </div>
      {!here && <Unopened bench={bench} />}
      {here && (
        <div class="halves">
          <section class="tree card stack" aria-label="The data">
            {here.trees.length > 0 && <p class="soft">Tick the values that you want as columns.</p>}
            <BranchList key={bench.type.value} bench={bench} branches={here.trees} />
            {here.format === 'html' && (
              <p class="row wrap">
                <span class="soft">
                  This is a web page{here.trees.length ? '' : ' with no JSON in it, so it is picked by clicking'}.
                </span>
                <Button icon={Pencil} onClick={() => draft.saved.then(() => openBuilderInNewTab(saved.id))}>
                  Pick on the page
                </Button>
              </p>
            )}
          </section>
          <div class="result">
            <ErrorMessage text={bench.sample.value?.error && `${bench.sample.value.error}.`} />
            <TreePreview bench={bench} />
            {here.trees.length > 0 && (bench.picks.value.rows || bench.page.value.next) && (
              <div class="onward card">
                <PagingControls bench={bench} />
                <RowLinkControls key={bench.type.value} bench={bench} />
              </div>
            )}
          </div>
        </div>
      )}
    </main>
  );
}

function Unopened({ bench }: { bench: TreeBuilder }) {
  const { fault, needs, url = '' } = bench.unopened.value ?? {};
  if (!fault) return <p class="welcome soft">Reading the data…</p>;

  async function allow() {
    if (await browser.permissions.request({ origins: [hostPermissionFor(siteOf(url))] })) await bench.load();
  }

  function setEncoding(encoding: string) {
    bench.changePage({ encoding: encoding || undefined });
    return bench.load();
  }

  return (
    <div class="welcome card" role="alert">
      <h2>{fault}.</h2>
      <p class="soft">{url}</p>
      {needs === 'encoding' && (
        <Select
          label="Encoding"
          value={bench.page.value.encoding ?? ''}
          options={[['', 'Choose an encoding'], ...ENCODINGS.map((each): [string, string] => [each, each])]}
          onChange={setEncoding}
        />
      )}
      {needs === 'permission' && (
        <Button variant="primary" onClick={allow}>
          Allow {siteOf(url)}
        </Button>
      )}
      {!needs && url && <Button onClick={() => bench.load()}>Try again</Button>}
    </div>
  );
}
