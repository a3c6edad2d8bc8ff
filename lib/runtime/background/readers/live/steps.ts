import { sleep } from '../../../../core/base/sleep';
import { describeStep } from '../../../../core/recipe/describe-step';
import type { Step } from '../../../../core/recipe/schema';
import type { StepFailure } from '../../../rpc/agent-protocol';
import { visitError } from '../../../rpc/visit-error';
import { PAGE_TIMEOUT_MS } from './live-tab';
import type { LiveVisit } from './live-visit';
import { repeatStep } from './repeat-step';

const RETRY_MS = 30;
/** How long a page that is doing nothing is given to show a step's element. */
const QUIET_MS = { needed: 3000, optional: 400 };
/** How long it is given to answer the last step. The answer may be the rows that it already had. */
const ANSWER_MS = 1000;

const HINDRANCES: Record<StepFailure, string> = {
  missing: 'it is not on the page',
  disabled: 'it is disabled',
  'no-option': 'that choice is not there',
  password: 'Gleaner does not type into a password field',
  unfit: 'it is another kind of element',
};

/** Does the page type's steps with the visit's inputs. Gives the choices of the first "for each" that has no input yet. */
export async function runSteps(visit: LiveVisit): Promise<string[] | undefined> {
  const { tab, waiter, request } = visit;
  const steps = request.page.steps ?? [];
  const inputs = (request.inputs ?? []).values();
  for (const [i, given] of steps.entries()) {
    const value = given.each === undefined ? given.value : inputs.next().value;
    if (given.each !== undefined && value === undefined) return choicesAt(visit, given, i);
    const step = { ...given, value };
    const { snapshot: before } = await waiter.until({ has: (pulse) => !pulse.loading, quietMs: 0 });
    await visit.paceAfterLoading(before);
    if (step.unless && (await tab.ask('marks', step.unless)).length) continue;
    const repeats = !!step.for || !!step.all;
    const work = async () =>
      step.do === 'scroll' || (await tab.ask('next', { step, retired: [] })) ? undefined : 'missing';
    const hindrance = await attempt(visit, step, repeats ? work : () => tab.act('perform', step));
    if (hindrance && !(step.optional && hindrance === 'missing')) throw await stepFault(visit, step, i, hindrance);
    if (hindrance) continue;
    if (step.do === 'type') await pressKeys(visit, step);
    if (repeats) await repeatStep(visit, step);
    if (i < steps.length - 1 || repeats || step.do === 'wait') continue;
    const { has, snapshot: pulse } = await waiter.until({
      has: ({ print }) => print !== before.print,
      quietMs: ANSWER_MS,
    });
    if (!has && pulse.filled !== 'none') visit.habits.traffic.throwIfTurnedDown(pulse);
  }
}

async function pressKeys({ tab, waiter }: LiveVisit, { down = 0, enter }: Step): Promise<void> {
  const suggested = () => waiter.until({ has: () => true, quietMs: 0 });
  for (let n = 0; n < down; n++) {
    await suggested();
    await tab.act('pressKey', 'ArrowDown');
  }
  if (down) await suggested();
  if (enter) await tab.act('pressKey', 'Enter');
}

/** Tries until it works, or the page has nothing more under way. */
async function attempt(
  visit: LiveVisit,
  step: Step,
  work: () => Promise<StepFailure | undefined>,
): Promise<StepFailure | undefined> {
  const quietMs =
    step.do === 'wait' && !step.optional ? PAGE_TIMEOUT_MS : QUIET_MS[step.optional ? 'optional' : 'needed'];
  let start = Date.now();
  for (let activeAt = start; ; await sleep(RETRY_MS, visit.tab.signal)) {
    const hindrance = await work();
    if (!hindrance || hindrance === 'password' || hindrance === 'unfit') return hindrance;
    const pulse = await visit.tab.snapshot();
    if (pulse.loading || pulse.requests?.length) activeAt = Date.now();
    if (Date.now() - activeAt < quietMs && Date.now() - start < PAGE_TIMEOUT_MS) continue;
    if (step.optional || !(await visit.doubts(pulse.hidden, 'steps'))) return hindrance;
    start = activeAt = Date.now();
  }
}

async function choicesAt(visit: LiveVisit, step: Step, i: number): Promise<string[]> {
  if (step.values) return [...new Set(step.values)];
  let choices: string[] = [];
  await visit.waiter.until({ has: (pulse) => !pulse.loading, quietMs: 0 });
  const hindrance = await attempt(visit, step, async () => {
    choices = await visit.tab.ask('choices', step);
    return choices.length ? undefined : 'missing';
  });
  // A product without variants is still a product.
  if (hindrance && step.optional) return [''];
  if (hindrance) throw await stepFault(visit, step, i, hindrance);
  return choices;
}

async function stepFault(visit: LiveVisit, step: Step, i: number, hindrance: StepFailure) {
  await visit.refuseWall();
  return visitError('step', `Step ${i + 1} (${describeStep(step)}) failed: ${HINDRANCES[hindrance]}`);
}
