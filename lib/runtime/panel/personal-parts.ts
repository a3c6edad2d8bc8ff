import { count, formatList, shorten } from '../../core/base/text';
import { describeFilter } from '../../core/clean/row-filter';
import { postText, withPost } from '../../core/recipe/post';
import type { Recipe } from '../../core/recipe/schema';
import { inputLabelOf, typingStepsOf, withStepChanged } from '../../core/recipe/typing-steps';
import { withoutColumn } from '../../recipe-io/edit/changes';

const MAX_VALUES_SHOWN = 3;
const MAX_BODY_SHOWN = 2000;

/** Something of the person's own in a recipe, which they may not want to pass on. */
export interface PersonalPart {
  label: string;
  values: string;
  /** The index of the part without which this one cannot be shared. */
  dependsOn?: number;
  leaveOut(recipe: Recipe): Recipe;
}

const examplesOf = (values: string[]) =>
  formatList(
    [...new Set(values.filter(Boolean))].map((value) => `“${shorten(value, 60)}”`),
    MAX_VALUES_SHOWN,
  ) || 'Empty';

/** Returns what the person has typed or imported. A single start address counts only beside other personal parts. */
export function personalPartsOf(recipe: Recipe): PersonalPart[] {
  const { urls = [], carry } = recipe.start;
  const carried = (carry?.columns ?? []).map((name, at) => ({
    label: `The column “${name}”, which came with the addresses`,
    values: examplesOf(carry?.rows.map((row) => row[at] ?? '') ?? []),
    dependsOn: 0,
    leaveOut: (shared: Recipe) => withoutColumn(shared, name),
  }));
  const typed = typingStepsOf(recipe)
    .filter(({ step }) => !step.ask)
    .map(({ type, at, step }) => ({
      label: `What it types into ${inputLabelOf(step)}`,
      values: examplesOf(step.values ?? [step.value ?? '']),
      leaveOut: (shared: Recipe) =>
        withStepChanged(shared, type, at, { value: undefined, values: undefined, ask: true }),
    }));
  const posted = Object.entries(recipe.pages).flatMap(([type, { post }]) =>
    post && !post.ask
      ? {
          label: `What “${type}” posts`,
          values: shorten(postText(post), MAX_BODY_SHOWN),
          leaveOut: (shared: Recipe) => withPost(shared, type, { ask: true }),
        }
      : [],
  );
  const filters = (recipe.filters ?? [])
    .filter(({ value }) => value !== undefined)
    .map((filter) => ({
      label: 'A filter',
      values: describeFilter(filter),
      leaveOut(shared: Recipe) {
        const others = shared.filters?.filter((each) => JSON.stringify(each) !== JSON.stringify(filter));
        return { ...shared, filters: others?.length ? others : undefined };
      },
    }));
  const parts = [...carried, ...typed, ...posted, ...filters];
  if (!urls.length || (urls.length === 1 && !parts.length)) return parts;
  const starts = {
    label: urls.length > 1 ? count(urls.length, 'start address', 'start addresses') : 'The start address',
    values: examplesOf(urls),
    leaveOut(shared: Recipe): Recipe {
      const bare = carried.reduce((rest, { leaveOut }) => leaveOut(rest), shared);
      return {
        ...bare,
        start: { page: bare.start.page, ask: `a page on ${new URL(urls[0]?.replace(/\[.*?\]/g, '1') ?? '').hostname}` },
      };
    },
  };
  return [starts, ...parts];
}
