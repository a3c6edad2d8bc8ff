import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { ErrorMessage } from '../shared/controls/form-controls';
import { RecipeTitle, UndoButtons } from '../shared/controls/recipe-header';
import { NoAccessNotice } from './no-access-notice';
import { WidePreview } from './wide-preview';
import './panel.css';
import { ColumnEditor } from './column-editor';
import { MorePages } from './more-pages';
import { PageMap } from './page-map';
import { PanelFooter } from './panel-footer';
import { PanelPreview } from './panel-preview';
import { PickerGuide } from './picker-guide';
import { RecordedSteps } from './recorded-steps';
import { usePickerKeys } from './use-picker-keys';

export function Panel({ builder }: { builder: PanelBuilder }) {
  const { recipe, isSaved, saveError } = builder.editor;
  const active = builder.activeColumn.value;
  usePickerKeys(builder);
  return (
    <main class="panel">
      <div class="builder">
        <header class="row">
          <RecipeTitle name={recipe.value.name} onRename={(name) => builder.change((old) => ({ ...old, name }))} />
          {isSaved.value &&
            (builder.offered.value ? (
              <span class="soft" title="The offered columns are saved when you keep them, change them or run">
                Not kept yet
              </span>
            ) : (
              <span class="soft">Saved</span>
            ))}
          <WidePreview builder={builder} />
          <UndoButtons builder={builder} />
        </header>
        <ErrorMessage text={saveError.value && `The last change was not saved. ${saveError.value}`} />
        {builder.tab.state.value === 'blocked' ? (
          <NoAccessNotice builder={builder} />
        ) : (
          <PickerGuide builder={builder} />
        )}
        <RecordedSteps builder={builder} />
        <PanelPreview builder={builder} />
        {active && <ColumnEditor key={active} builder={builder} name={active} />}
        <div class="pages stack">
          <PageMap builder={builder} />
          <MorePages builder={builder} />
        </div>
      </div>
      <PanelFooter builder={builder} />
    </main>
  );
}
