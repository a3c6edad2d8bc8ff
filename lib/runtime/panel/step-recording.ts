import { batch } from '@preact/signals';
import { MAX_STEPS } from '../../core/recipe/schema';
import { singleStartAddress } from '../../core/recipe/start';
import { withPage, withStartAddress } from '../../recipe-io/edit/changes';
import type { FromPicker } from '../rpc/picker-protocol';
import type { PanelBuilder } from './panel-builder';
import { continuesStep, withRecordedStep } from './steps';

/** Turns what the person does on the page into the page type's steps. */
export class StepRecording {
  /** For a recorded click's selector, the buttons like it. */
  readonly peers = new Map<string, { selector: string; count: number }>();

  constructor(private readonly bench: PanelBuilder) {}

  start(): void {
    const { bench } = this;
    batch(() => {
      bench.aim.value = { at: 'record' };
      bench.picking.value = true;
      bench.notice.value = undefined;
      bench.select(undefined);
    });
  }

  add({ step, like, action }: Extract<FromPicker, { kind: 'step' }>): void {
    const { bench } = this;
    const [recipe, page] = [bench.draft.recipe.value, bench.page.value];
    if (like) this.peers.set(step.selector ?? '', like);
    if ((page.steps?.length ?? 0) >= MAX_STEPS) {
      bench.notice.value = { text: `A page can have ${MAX_STEPS} steps at most.`, isError: true };
      return;
    }
    // The steps begin where the first of them was done.
    const begins = bench.isStart.value && !page.steps && singleStartAddress(recipe);
    const changed = withPage(
      begins ? withStartAddress(recipe, bench.url.value) : recipe,
      bench.type.value,
      withRecordedStep(page, step),
    );
    if (continuesStep(page.steps?.at(-1), step)) bench.draft.amend(changed);
    else bench.changeOwn(() => changed);
    if (action) bench.actions.ask({ action, label: step.label ?? '', times: 1 });
  }
}
