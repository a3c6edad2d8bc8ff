import { useState } from 'preact/hooks';
import type { PageType } from '../../lib/core/recipe/schema';
import { withPage } from '../../lib/recipe-io/edit/changes';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { LimitField } from '../shared/controls/form-controls';

/** The limit for a list that is clicked or scrolled through, since some never end. */
export function ListLimit({ builder, next }: { builder: PanelBuilder; next: NonNullable<PageType['next']> }) {
  const { maxRows, maxPages, ...rest } = next;
  const [wanted, setWanted] = useState('maxRows');

  const unit = maxPages ? 'maxPages' : maxRows ? 'maxRows' : wanted;

  function limit(max: number | undefined, key: string) {
    setWanted(key);

    const bound = max ? { [key]: max } : {};
    builder.change((recipe) =>
      withPage(recipe, builder.editor.type.value, { ...builder.shownPage.value, next: { ...rest, ...bound } }),
    );
  }

  return (
    <div class="limit row soft">
      <span>Stop after</span>
      <LimitField
        label="Stop after"
        placeholder="all"
        value={maxRows ?? maxPages}
        onChange={(max) => limit(max, unit)}
      />

      <select
        aria-label="Unit of the limit"
        value={unit}
        onChange={({ currentTarget }) => limit(maxRows ?? maxPages, currentTarget.value)}
      >
        <option value="maxRows">rows</option>
        <option value="maxPages">pages</option>
      </select>
    </div>
  );
}
