import { unusedName } from '../../core/base/text';
import type { PageType, Step } from '../../core/recipe/schema';

/** True if a step extends the last one. Each typed letter and each turn of the wheel is reported on its own. */
export const continuesStep = (last: Step | undefined, step: Step) =>
  !!last && last.do === step.do && step.do !== 'click' && last.selector === step.selector && !last.enter && !last.each;

export function withRecordedStep(page: PageType, step: Step): PageType {
  const steps = page.steps ?? [];
  return { ...page, steps: [...(continuesStep(steps.at(-1), step) ? steps.slice(0, -1) : steps), step] };
}

/** Without a new step, the old one is removed. */
export function withStepAt(page: PageType, i: number, step?: Step): PageType {
  const steps = step ? page.steps?.with(i, step) : page.steps?.toSpliced(i, 1);
  return { ...page, steps: steps?.length ? steps : undefined };
}

/** Returns the step as a loop over its options, its words, or the buttons that the selector `like` matches. */
export function toLoopStep(step: Step, taken: string[], like?: string): Step {
  const name = step.do === 'click' ? 'variant' : (step.label ?? 'value').toLowerCase();
  const each = unusedName(name, taken);
  if (step.do === 'click')
    return { ...step, each, selector: like ?? step.selector, optional: true, checked: undefined };
  return { ...step, each, values: step.do === 'type' ? [step.value ?? ''] : undefined };
}
