import { batch } from '@preact/signals';
import { MOST_STEPS } from '../../core/recipe/schema';
import { onlyStart } from '../../core/recipe/start';
import { startingAt, withPage } from '../../recipe-io/edit/changes';
import type { FromPicker } from '../rpc/picker-protocol';
import { continues, withStep } from './steps';
import type { Workbench } from './workbench';

/** Turns what the person does on the page into the page type's steps. */
export class Recording {
  /** For a recorded click's selector, the buttons like it. */
  readonly peers = new Map<string, { selector: string; count: number }>();

  constructor(private readonly bench: Workbench) {}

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
    if ((page.steps?.length ?? 0) >= MOST_STEPS) {
      bench.notice.value = { says: `A page can have ${MOST_STEPS} steps at most.`, problem: true };
      return;
    }
    // The steps begin where the first of them was done.
    const begins = bench.isStart.value && !page.steps && onlyStart(recipe);
    const changed = withPage(
      begins ? startingAt(recipe, bench.url.value) : recipe,
      bench.type.value,
      withStep(page, step),
    );
    if (continues(page.steps?.at(-1), step)) bench.draft.amend(changed);
    else bench.changeOwn(() => changed);
    if (action) bench.actions.ask({ action, label: step.label ?? '', times: 1 });
  }
}
