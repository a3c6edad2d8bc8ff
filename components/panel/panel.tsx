import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { ErrorMessage } from '../shared/controls/error-message';
import { RecipeTitle, UndoButtons } from '../shared/controls/recipe-header';
import { NoAccessNotice } from './no-access-notice';
import './panel.css';
import { ColumnEditor } from './column-editor';
import { MorePages } from './more-pages';
import { PageMap } from './page-map';
import { PanelFooter } from './panel-footer';
import { PanelPreview } from './panel-preview';
import { PickerGuide } from './picker-guide';
import { RecordedSteps } from './recorded-steps';
import { usePickerKeys } from './use-picker-keys';

export function Panel({ bench }: { bench: PanelBuilder }) {
  const { recipe, id, fault } = bench.draft;
  const active = bench.active.value;
  usePickerKeys(bench);
  return (
    <main class="panel">
      <div class="builder">
        <header class="row">
          <RecipeTitle name={recipe.value.name} onRename={(name) => bench.change((old) => ({ ...old, name }))} />
          {id.value !== undefined && !fault.value && <span class="soft">Saved</span>}
          <UndoButtons draft={bench.draft} onTravel={(way) => bench.travel(way)} />
        </header>
        <ErrorMessage text={fault.value && `The last change was not saved. ${fault.value}`} />
        {bench.tab.value === 'barred' ? <NoAccessNotice bench={bench} /> : <PickerGuide bench={bench} />}
        <RecordedSteps bench={bench} />
        <PanelPreview bench={bench} />
        {active && <ColumnEditor key={active} bench={bench} name={active} />}
        <div class="pages stack">
          <PageMap bench={bench} />
          <MorePages bench={bench} />
        </div>
      </div>
      <PanelFooter bench={bench} />
    </main>
  );
}
