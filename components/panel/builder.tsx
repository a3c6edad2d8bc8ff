import type { Workbench } from '../../lib/runtime/panel/workbench';
import { Fault } from '../shared/controls/fault';
import { RecipeTitle, UndoButtons } from '../shared/controls/recipe-head';
import { Barred } from './barred';
import './builder.css';
import { ColumnEditor } from './column-editor';
import { Finish } from './finish';
import { Guide } from './guide';
import { MorePages } from './more-pages';
import { PageMap } from './page-map';
import { Preview } from './preview';
import { Steps } from './steps';
import { useKeys } from './use-keys';

export function Builder({ bench }: { bench: Workbench }) {
  const { recipe, id, fault } = bench.draft;
  const active = bench.active.value;
  useKeys(bench);
  return (
    <main class="panel">
      <div class="builder">
        <header class="row">
          <RecipeTitle name={recipe.value.name} onRename={(name) => bench.change((old) => ({ ...old, name }))} />
          {id.value !== undefined && !fault.value && <span class="soft">Saved</span>}
          <UndoButtons draft={bench.draft} onTravel={(way) => bench.travel(way)} />
        </header>
        <Fault text={fault.value && `The last change was not saved. ${fault.value}`} />
        {bench.tab.value === 'barred' ? <Barred bench={bench} /> : <Guide bench={bench} />}
        <Steps bench={bench} />
        <Preview bench={bench} />
        {active && <ColumnEditor key={active} bench={bench} name={active} />}
        <div class="pages stack">
          <PageMap bench={bench} />
          <MorePages bench={bench} />
        </div>
      </div>
      <Finish bench={bench} />
    </main>
  );
}
