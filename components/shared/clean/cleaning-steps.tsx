import { ArrowUp, X } from 'lucide-preact';
import { type CleaningStep, MAX_CLEANING_STEPS } from '../../../lib/core/recipe/schema';
import { cleaningStepError } from '../../../lib/recipe-io/validate/check-columns';
import { Button } from '../controls/button';
import { ErrorMessage, LimitField, Select } from '../controls/form-controls';

/** Each step that can be added, with the keys that are typed and their placeholders. */
const STEPS: { label: string; step: CleaningStep; typed?: Partial<Record<'text' | 'pattern' | 'with', string>> }[] = [
  { label: 'Take the text before', step: { do: 'before' }, typed: { text: 'this' } },
  { label: 'Take the text after', step: { do: 'after' }, typed: { text: 'this' } },
  { label: 'Replace', step: { do: 'replace' }, typed: { text: 'this', with: 'with this' } },
  { label: 'Split into rows at', step: { do: 'rows' }, typed: { text: 'line breaks' } },
  {
    label: 'Match a regular expression',
    step: { do: 'match', pattern: '' },
    typed: { pattern: '(\\d+) kg', with: '$1' },
  },
  {
    label: 'Replace a regular expression',
    step: { do: 'replace', pattern: '' },
    typed: { pattern: '\\s+', with: 'with this' },
  },
  { label: 'lower case', step: { do: 'lower' } },
  { label: 'UPPER CASE', step: { do: 'upper' } },
  { label: 'Title Case', step: { do: 'title' } },
  { label: 'If empty, write', step: { do: 'default' }, typed: { text: 'this' } },
  { label: 'Take the lowest of a range', step: { do: 'lowest' } },
  { label: 'Take the highest of a range', step: { do: 'highest' } },
  { label: 'Take the currency', step: { do: 'currency' } },
  { label: 'Take a part, split at', step: { do: 'part', part: 1 }, typed: { text: 'this' } },
];
const LABELS = { text: 'Text', pattern: 'Regular expression', with: 'Result' };

const kindOf = (step: CleaningStep) =>
  STEPS.find((each) => each.step.do === step.do && 'pattern' in each.step === (step.pattern !== undefined));

export function CleaningSteps({ steps, onChange }: { steps: CleaningStep[]; onChange(steps: CleaningStep[]): void }) {
  return (
    <>
      {steps.map((step, i) => {
        const { label, typed = {} } = kindOf(step) ?? {};
        const edit = (change: Partial<CleaningStep>) => onChange(steps.with(i, { ...step, ...change }));
        return (
          <fieldset key={i} class="step stack" aria-label={`Step ${i + 1}`}>
            <div class="row wrap">
              <b>{label}</b>
              {(Object.entries(typed) as [keyof typeof LABELS, string][]).map(([key, placeholder], n) => (
                <input
                  key={key}
                  ref={(input) =>
                    void (n === 0 && !step[key] && document.activeElement?.localName === 'select' && input?.focus())
                  }
                  type="text"
                  class={key === 'pattern' ? 'code grow' : 'grow'}
                  aria-label={`${LABELS[key]} of step ${i + 1}`}
                  placeholder={placeholder}
                  spellcheck={false}
                  value={step[key] ?? ''}
                  onInput={({ currentTarget: { value } }) =>
                    edit({ [key]: key === 'pattern' ? value : value || undefined })
                  }
                />
              ))}
              {step.do === 'part' && (
                <LimitField
                  label={`Part of step ${i + 1}`}
                  value={step.part ?? 1}
                  onChange={(part) => edit({ part: part ?? 1 })}
                />
              )}
              <span class="ends row">
                {i > 0 && (
                  <Button
                    variant="quiet"
                    icon={ArrowUp}
                    title={`Do step ${i + 1} earlier`}
                    onClick={() => onChange(steps.toSpliced(i, 1).toSpliced(i - 1, 0, step))}
                  />
                )}
                <Button
                  variant="quiet"
                  icon={X}
                  title={`Remove step ${i + 1}`}
                  onClick={() => onChange(steps.toSpliced(i, 1))}
                />
              </span>
            </div>
            <ErrorMessage
              text={step.pattern && cleaningStepError(step) ? `This ${cleaningStepError(step)}.` : undefined}
            />
          </fieldset>
        );
      })}
      {steps.length < MAX_CLEANING_STEPS && (
        <Select
          label="Add a step"
          value=""
          options={[['', 'Add a step…'], ...STEPS.map(({ label }): [string, string] => [label, label])]}
          onChange={(label) =>
            onChange([...steps, ...STEPS.filter((each) => each.label === label).map(({ step }) => step)])
          }
        />
      )}
    </>
  );
}
