import { useState } from 'preact/hooks';
import type { PageType } from '../../lib/core/recipe/schema';
import { withPage } from '../../lib/recipe-io/edit/changes';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';

/** The limit for a list that is clicked or scrolled through, since some never end. */
export function ListLimit({ builder, next }: { builder: PanelBuilder; next: NonNullable<PageType['next']> }) {
  const { maxRows, maxPages, ...rest } = next;
  const [wanted, setWanted] = useState('maxRows');
  // The panel may be drawn again while the person types, which would put the stored number back.
  const [typed, setTyped] = useState<string>();
  const unit = maxPages ? 'maxPages' : maxRows ? 'maxRows' : wanted;

  function limit(max: number | undefined, key: string) {
    setWanted(key);
    setTyped(undefined);
    const bound = max && max >= 1 ? { [key]: Math.floor(max) } : {};
    builder.change((recipe) =>
      withPage(recipe, builder.editor.type.value, { ...builder.shownPage.value, next: { ...rest, ...bound } }),
    );
  }

  return (
    <div class="limit row soft">
      <label for="limit">Stop after</label>
      <input
        id="limit"
        type="number"
        min={1}
        placeholder="all"
        value={typed ?? maxRows ?? maxPages ?? ''}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onChange={({ currentTarget }) => limit(currentTarget.valueAsNumber, unit)}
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
