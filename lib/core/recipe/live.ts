import type { PageType, Step } from './schema';
import { linksIn, scopesIn } from './scopes';

/** Its list grows or changes in place. */
export const loadsInPlace = ({ next }: PageType) => next?.by === 'click' || next?.by === 'scroll';

/** Something is clicked in each of its items. */
export const clicksItems = (page: PageType) =>
  [...scopesIn(page)].some(({ scope }) => 'reveal' in scope) || linksIn(page).some(({ by }) => by === 'click');

/** What the page type does cannot be done to a fetched page. */
export const needsTab = (page: PageType) =>
  loadsInPlace(page) || !!page.steps?.length || !!page.frame || clicksItems(page);

export const isLive = (page: PageType) => page.live === true || needsTab(page);

/** Only a run can tell whether it needs a real tab, or must click its Next. */
export const mayGoLive = (page: PageType) => page.next?.by === 'auto' || (page.live === 'auto' && !needsTab(page));

/** The "for each" steps. A visit has one input for each of them. */
export const forEachStepsOf = ({ steps = [] }: PageType): (Step & { each: string })[] =>
  steps.flatMap((step) => (step.each === undefined ? [] : { ...step, each: step.each }));
