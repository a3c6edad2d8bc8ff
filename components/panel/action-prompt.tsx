import { pathOf } from '../../lib/core/url/address';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import type { ActionQuestion } from '../../lib/runtime/rpc/picker-protocol';
import { Button } from '../shared/controls/button';

/** Replaces the guide until the person has allowed or refused an action. */
export function ActionPrompt({
  builder,
  question: { action, label, times = 0, url },
}: {
  builder: PanelBuilder;
  question: ActionQuestion;
}) {
  return (
    <section class="guide caution stack" aria-label="Picker">
      <p role="alert">
        <b>“{label || action}” looks like an action.</b> A run would do it as you
        {times > 1 ? `, for each of the ${times.toLocaleString('en')} here and on later pages` : ', every time'}.
        Gleaner cannot undo that.
      </p>
      {url && (
        <p class="clip" title={url}>
          {pathOf(url)}
        </p>
      )}
      <div class="row wrap">
        <Button variant="primary" onClick={() => builder.consent.answer(false)}>
          Leave it alone
        </Button>
        <Button onClick={() => builder.consent.answer(true)}>Yes, allow “{action}”</Button>
      </div>
    </section>
  );
}
