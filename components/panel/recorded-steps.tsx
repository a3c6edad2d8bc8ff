import { Repeat, SkipForward, X } from 'lucide-preact';
import { describeStep } from '../../lib/core/recipe/describe-step';
import { META_COLUMNS } from '../../lib/core/recipe/field';
import type { Step } from '../../lib/core/recipe/schema';
import { changeColumn } from '../../lib/recipe-io/edit/changes';
import { toLoopStep, withStepAt } from '../../lib/recipe-io/edit/step-changes';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { Button } from '../shared/controls/button';
import { TextField } from '../shared/controls/text-field';
import './recorded-steps.css';

/** What a run does on this page before it reads. */
export function RecordedSteps({ builder }: { builder: PanelBuilder }) {
  const { steps = [] } = builder.shownPage.value;
  if (!steps.length) return null;
  return (
    <ol class="steps" aria-label="Steps before reading">
      {steps.map((step, i) => (
        <StepRow key={`${i} ${step.selector}`} builder={builder} step={step} at={i} />
      ))}
    </ol>
  );
}

function StepRow({ builder, step, at }: { builder: PanelBuilder; step: Step; at: number }) {
  const like = builder.recording.peersOf(step);
  const taken = [...builder.columns.value, ...META_COLUMNS];
  /** The step over a list's tabs belongs to the offered table, so that is kept before the step is changed. */
  function keepOfferedStep() {
    if (step.selector === builder.tab.suggestions.value?.tabs?.step.selector) builder.keepOffer();
  }

  function change(to?: Step) {
    keepOfferedStep();
    const { steps } = withStepAt(builder.shownPage.value, at, to);
    builder.recording.setSteps(steps);
  }

  const loop = {
    choose: 'For each option',
    type: 'For each of several words',
    click: like && `For each of the ${like.count} like it`,
  }[step.do as string];

  function rename(name: string) {
    if (taken.includes(name)) throw new Error(`Another column is named “${name}”.`);
    keepOfferedStep();
    builder.changeBehindOffer((recipe) => changeColumn(recipe, step.each ?? '', { name }));
  }

  function setWords(text: string) {
    const values = text
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    if (values.length) change({ ...step, values });
  }

  return (
    <li>
      <div class="row">
        <span class="grow clip" title={describeStep(step)}>
          {describeStep(step)}
          {step.optional && !step.each && <span class="soft">, if it is there</span>}
        </span>
        {loop && !step.each && (
          <Button
            variant="quiet"
            icon={Repeat}
            title={loop}
            onClick={() => change(toLoopStep(step, taken, like?.selector))}
          >
            For each
          </Button>
        )}
        {step.do === 'click' && !step.each && (
          <Button
            variant="quiet"
            icon={SkipForward}
            title={`Skip step ${at + 1} when it is not on the page`}
            pressed={!!step.optional}
            onClick={() => change({ ...step, optional: !step.optional || undefined })}
          />
        )}
        <Button variant="quiet" icon={X} title={`Remove step ${at + 1}`} onClick={() => change()} />
      </div>
      {step.each !== undefined && (
        <div class="loop">
          <span class="soft">Column</span>
          <TextField label={`Column of step ${at + 1}`} value={step.each} onCommit={rename} />
          {step.values && <span class="soft">One a line</span>}
          {step.values && (
            <textarea
              aria-label="Words, one a line"
              rows={3}
              defaultValue={step.values.join('\n')}
              onChange={({ currentTarget }) => setWords(currentTarget.value)}
            />
          )}
        </div>
      )}
    </li>
  );
}
