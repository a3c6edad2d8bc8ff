import { batch } from '@preact/signals';
import { MAX_STEPS, type Step } from '../../core/recipe/schema';
import { singleStartAddress } from '../../core/recipe/start';
import { withPage, withStartAddress } from '../../recipe-io/edit/changes';
import { continuesStep, withRecordedStep, withStepAt } from '../../recipe-io/edit/step-changes';
import type { RecordedStep } from '../rpc/picker-protocol';
import type { PanelBuilder } from './panel-builder';

/** Turns what the person does on the page into the page type's steps. */
export class StepRecording {
  private readonly peersBySelector = new Map<string, RecordedStep['peers']>();

  constructor(private readonly builder: PanelBuilder) {}

  /** Replaces the steps that are shown, which may have been only offered. */
  setSteps(steps: Step[] | undefined): void {
    const { builder } = this;
    const { editor } = builder;
    builder.changeBehindOffer((recipe) => withPage(recipe, editor.type.value, { ...editor.page.value, steps }));
    builder.submittedForm.handOver();
  }

  start(): void {
    batch(() => {
      const { steps } = this.builder.shownPage.value;
      if (steps && !this.builder.editor.page.value.steps) this.setSteps(steps);
      this.builder.setMode({ at: 'record' });
      this.builder.selectColumn(undefined);
    });
  }

  /** Returns the buttons that stood in a row with that of a recorded click. */
  peersOf({ selector = '' }: Step): RecordedStep['peers'] {
    return this.peersBySelector.get(selector);
  }

  /** Changes the last step, if it is the click with this label. */
  setOptional(label: string | undefined, isOptional: boolean): void {
    const { editor } = this.builder;
    const { steps = [] } = editor.page.value;
    const last = steps.at(-1);
    if (last?.do !== 'click' || last.label !== label || last.each) return;
    const page = withStepAt(editor.page.value, steps.length - 1, { ...last, optional: isOptional || undefined });
    editor.amend(withPage(editor.recipe.value, editor.type.value, page));
  }

  add({ step, peers, action }: RecordedStep): void {
    const { builder } = this;
    const { editor } = builder;
    const [recipe, page] = [editor.recipe.value, editor.page.value];
    if (peers) this.peersBySelector.set(step.selector ?? '', peers);
    if ((page.steps?.length ?? 0) >= MAX_STEPS) {
      builder.showError(`A page can have ${MAX_STEPS} steps at most.`);
      return;
    }
    // The recipe starts on the page where its first step was recorded.
    const movesStart = editor.isStartType.value && !page.steps && singleStartAddress(recipe);
    const started = movesStart ? withStartAddress(recipe, builder.tab.url.value) : recipe;
    const changed = withPage(started, editor.type.value, withRecordedStep(page, step));
    if (continuesStep(page.steps?.at(-1), step)) editor.amend(changed);
    else builder.changeBehindOffer(() => changed);
    if (action) void builder.consent.ask({ action, label: step.label ?? '', times: 1 });
  }
}
