import type { GapPlace } from '../../lib/data/report/gap-places';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';

/** Takes the builder to the page of a gap, unless its address looks like an action that the person has not allowed. */
export function editAt(builder: PanelBuilder, place: GapPlace): void {
  const refusal = builder.editor.refusalOf(place.url);
  if (refusal) {
    builder.showError(`${place.url} was not opened. ${refusal.message}.`);
    return;
  }
  builder.goTo(place);
  builder.setMode({ at: 'column' });
}
