import { pathOf } from '../../lib/core/url/normalise';
import type { Question } from '../../lib/runtime/panel/action-question';
import type { Workbench } from '../../lib/runtime/panel/workbench';
import { Button } from '../shared/controls/button';

/** Stands in place of the guide until the person has said yes or no. */
export function ActionPrompt({
  bench,
  question: { action, label, times = 0, url },
}: {
  bench: Workbench;
  question: Question;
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
        <Button look="primary" onClick={() => bench.actions.answer(false)}>
          Leave it alone
        </Button>
        <Button onClick={() => bench.actions.answer(true)}>Yes, allow “{action}”</Button>
      </div>
    </section>
  );
}
