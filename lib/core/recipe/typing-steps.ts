import { shorten } from '../base/text';
import type { Recipe, Step } from './schema';

export const inputLabelOf = ({ label, selector }: Step) => `“${shorten(label ?? selector ?? '', 40)}”`;

export function typingStepsOf({ pages }: Recipe): { type: string; at: number; step: Step }[] {
  return Object.entries(pages).flatMap(([type, { steps = [] }]) =>
    steps.flatMap((step, at) => (step.do === 'type' ? { type, at, step } : [])),
  );
}

export function withStepChanged(recipe: Recipe, type: string, at: number, change: Partial<Step>): Recipe {
  const page = recipe.pages[type] ?? {};
  const steps = page.steps?.map((step, i) => (i === at ? { ...step, ...change } : step));
  return { ...recipe, pages: { ...recipe.pages, [type]: { ...page, steps } } };
}

/** Returns the typing steps whose text was left out when the recipe was shared. Whoever runs it must give their own. */
export const stepsLackingText = (recipe: Recipe) => typingStepsOf(recipe).filter(({ step }) => step.ask);
