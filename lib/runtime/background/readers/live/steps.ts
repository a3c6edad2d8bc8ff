import { sleep } from '../../../../core/base/sleep';
import type { Step } from '../../../../core/recipe/schema';
import { stepWords } from '../../../../core/recipe/step-words';
import type { Hindrance } from '../../../rpc/agent-protocol';
import { faultOf } from '../../../rpc/page-fault';
import { repeatStep } from './repeat';
import { PATIENCE_MS } from './tab';
import type { LiveVisit } from './visit';

const RETRY_MS = 30;
/** How long a page that is doing nothing is given to show a step's element. */
const QUIET_MS = { needed: 3000, optional: 400 };
/** How long it is given to answer the last step. The answer may be the rows that it already had. */
const ANSWER_MS = 1000;

const HINDRANCES: Record<Hindrance, string> = {
  missing: 'it is not on the page',
  disabled: 'it is disabled',
  'no-option': 'that choice is not there',
  password: 'Gleaner does not type into a password field',
  unfit: 'it is another kind of element',
};

/** Does the page type's steps with the visit's inputs. Gives the choices of the first "for each" that has no input yet. */
export async function takeSteps(visit: LiveVisit): Promise<string[] | undefined> {
  const { tab, waiter, request } = visit;
  const steps = request.page.steps ?? [];
  const inputs = (request.inputs ?? []).values();
  for (const [i, given] of steps.entries()) {
    const value = given.each === undefined ? given.value : inputs.next().value;
    if (given.each !== undefined && value === undefined) return choicesAt(visit, given, i);
    const step = { ...given, value };
    const { pulse: before } = await waiter.until({ has: (pulse) => !pulse.loading, quietMs: 0 });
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
    const { has, pulse } = await waiter.until({ has: ({ print }) => print !== before.print, quietMs: ANSWER_MS });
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
  work: () => Promise<Hindrance | undefined>,
): Promise<Hindrance | undefined> {
  const quietMs = step.do === 'wait' && !step.optional ? PATIENCE_MS : QUIET_MS[step.optional ? 'optional' : 'needed'];
  let start = Date.now();
  for (let activeAt = start; ; await sleep(RETRY_MS, visit.tab.signal)) {
    const hindrance = await work();
    if (!hindrance || hindrance === 'password' || hindrance === 'unfit') return hindrance;
    const pulse = await visit.tab.pulse();
    if (pulse.loading || pulse.requests?.length) activeAt = Date.now();
    if (Date.now() - activeAt < quietMs && Date.now() - start < PATIENCE_MS) continue;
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

async function stepFault(visit: LiveVisit, step: Step, i: number, hindrance: Hindrance) {
  await visit.refuseWall();
  return faultOf('step', `Step ${i + 1} (${stepWords(step)}) failed: ${HINDRANCES[hindrance]}`);
}
