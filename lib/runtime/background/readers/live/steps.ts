import { describeStep } from '../../../../core/recipe/describe-step';
import type { Step } from '../../../../core/recipe/schema';
import type { PageSnapshot, StepFailure } from '../../../rpc/agent-protocol';
import { visitError } from '../../../rpc/visit-error';
import type { LiveVisit } from './live-visit';
import { repeatStep } from './repeat-step';
import { PAGE_TIMEOUT_MS } from './tab-driver';

const POLL_MS = 30;
/** How long an idle page is given to show a step's element. */
const QUIET_MS = { required: 3000, optional: 400 };
/** How long an idle page is given to react to the last step. It is short, since the rows may rightly stay the same. */
const REACTION_MS = 1000;

const FAILURE_MESSAGES: Record<StepFailure, string> = {
  missing: 'it is not on the page',
  disabled: 'it is disabled',
  'no-option': 'that choice is not there',
  searching: 'its list of options has no end',
  password: 'Gleaner does not type into a password field',
  'wrong-element': 'it is another kind of element',
};

/**
 * Runs the page type's steps with the visit's inputs. Stops at a "for each" step without an input, and returns its
 * choices.
 */
export async function runSteps(visit: LiveVisit): Promise<string[] | undefined> {
  const { tab, waiter, request } = visit;
  const steps = request.page.steps ?? [];
  const inputs = (request.inputs ?? []).values();
  for (const [index, template] of steps.entries()) {
    const value = template.each === undefined ? template.value : inputs.next().value;
    if (template.each !== undefined && value === undefined) return listChoices(visit, template, index);
    const step = { ...template, value };
    const before = await waiter.documentReady();
    await visit.paceAfterRequests(before);
    if (step.unless && (await tab.query('hashMatches', step.unless)).length) continue;
    tab.trace?.noteStep();
    if (step.each !== undefined) tab.trace?.noteInput([value ?? '', ...(await tab.query('valuesOfChoice', step))]);
    const repeats = !!step.for || !!step.all;
    const failure = await retry(visit, step, () => (repeats ? checkButton(visit, step) : tab.act('performStep', step)));
    if (failure === 'missing' && step.optional) continue;
    if (failure) return failStep(visit, step, index, failure);
    if (step.do === 'type') await pressKeys(visit, step);
    if (repeats) await repeatStep(visit, step);
    else if (index === steps.length - 1 && step.do !== 'wait') await waitForReaction(visit, before);
  }
}

async function checkButton({ tab }: LiveVisit, step: Step): Promise<StepFailure | undefined> {
  return step.do === 'scroll' || (await tab.query('findButton', { step, exhausted: [] })) ? undefined : 'missing';
}

async function waitForReaction({ waiter, dataRequests }: LiveVisit, before: PageSnapshot): Promise<void> {
  const { isMet, snapshot } = await waiter.waitFor({
    condition: ({ valuesHash }) => valuesHash !== before.valuesHash,
    quietMs: REACTION_MS,
  });
  if (!isMet && snapshot.filled !== 'none') dataRequests.throwIfStepFailed(snapshot);
}

/** Chooses among a field's suggestions, which are given time to appear before each key. */
async function pressKeys({ tab, waiter }: LiveVisit, { down = 0, enter }: Step): Promise<void> {
  for (let n = 0; n < down; n++) {
    await waiter.settle();
    await tab.act('pressKey', 'ArrowDown');
  }
  if (down) await waiter.settle();
  if (enter) await tab.act('pressKey', 'Enter');
}

/** Repeats an attempt until it succeeds, or until the page has been idle for too long. */
async function retry(
  visit: LiveVisit,
  step: Step,
  attempt: () => Promise<StepFailure | undefined>,
): Promise<StepFailure | undefined> {
  const { tab } = visit;
  const quietMs = step.optional ? QUIET_MS.optional : step.do === 'wait' ? PAGE_TIMEOUT_MS : QUIET_MS.required;
  let startedAt = tab.now();
  for (let activeAt = startedAt; ; await tab.sleep(POLL_MS)) {
    const failure = await attempt();
    if (!failure || failure === 'password' || failure === 'wrong-element') return failure;
    const { isLoading, pendingRequests, isHidden } = await tab.snapshot();
    if (isLoading || pendingRequests?.length || failure === 'searching') activeAt = tab.now();
    if (tab.now() - activeAt < quietMs && tab.now() - startedAt < PAGE_TIMEOUT_MS) continue;
    if (step.optional || !(await visit.retryWhenVisible(isHidden, 'steps'))) return failure;
    startedAt = activeAt = tab.now();
  }
}

async function listChoices(visit: LiveVisit, step: Step, index: number): Promise<string[]> {
  if (step.values) return [...new Set(step.values)];
  let choices: string[] = [];
  await visit.waiter.documentReady();
  const failure = await retry(visit, step, async () => {
    const listed = await visit.tab.query('listChoices', step);
    if (!Array.isArray(listed)) return listed;
    choices = listed;
    return choices.length ? undefined : 'missing';
  });
  if (!failure) return choices;
  // A product without variants is still a product, so it gets one visit with an empty input.
  return step.optional ? [''] : failStep(visit, step, index, failure);
}

/** A login form or a challenge is reported in preference to the step, since it explains the failure. */
async function failStep(visit: LiveVisit, step: Step, index: number, failure: StepFailure): Promise<never> {
  await visit.throwIfBlocked();
  throw visitError('step', `Step ${index + 1} (${describeStep(step)}) failed: ${FAILURE_MESSAGES[failure]}`);
}
