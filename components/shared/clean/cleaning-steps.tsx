import { ArrowUp, X } from 'lucide-preact';
import { type CleaningStep, MAX_CLEANING_STEPS } from '../../../lib/core/recipe/schema';
import { cleaningStepError } from '../../../lib/recipe-io/validate/check-columns';
import { Button } from '../controls/button';
import { ErrorMessage } from '../controls/error-message';
import { LimitField } from '../controls/limit-field';
import { Select } from '../controls/select';

/** Each step that can be added, with the keys that are typed and their placeholders. */
const STEPS: { says: string; step: CleaningStep; typed?: Partial<Record<'text' | 'pattern' | 'with', string>> }[] = [
  { says: 'Take the text before', step: { do: 'before' }, typed: { text: 'this' } },
  { says: 'Take the text after', step: { do: 'after' }, typed: { text: 'this' } },
  { says: 'Replace', step: { do: 'replace' }, typed: { text: 'this', with: 'with this' } },
  { says: 'Split into rows at', step: { do: 'rows' }, typed: { text: 'line breaks' } },
  {
    says: 'Match a regular expression',
    step: { do: 'match', pattern: '' },
    typed: { pattern: '(\\d+) kg', with: '$1' },
  },
  {
    says: 'Replace a regular expression',
    step: { do: 'replace', pattern: '' },
    typed: { pattern: '\\s+', with: 'with this' },
  },
  { says: 'lower case', step: { do: 'lower' } },
  { says: 'UPPER CASE', step: { do: 'upper' } },
  { says: 'Title Case', step: { do: 'title' } },
  { says: 'If empty, write', step: { do: 'default' }, typed: { text: 'this' } },
  { says: 'Take the lowest of a range', step: { do: 'lowest' } },
  { says: 'Take the highest of a range', step: { do: 'highest' } },
  { says: 'Take the currency', step: { do: 'currency' } },
  { says: 'Take a part, split at', step: { do: 'part', part: 1 }, typed: { text: 'this' } },
];
const LABELS = { text: 'Text', pattern: 'Regular expression', with: 'Result' };

const kindOf = (step: CleaningStep) =>
  STEPS.find((each) => each.step.do === step.do && 'pattern' in each.step === (step.pattern !== undefined));

export function CleaningSteps({ steps, onChange }: { steps: CleaningStep[]; onChange(steps: CleaningStep[]): void }) {
  return (
    <>
      {steps.map((step, i) => {
        const { says, typed = {} } = kindOf(step) ?? {};
        const edit = (change: Partial<CleaningStep>) => onChange(steps.with(i, { ...step, ...change }));
        return (
          <fieldset key={i} class="step stack" aria-label={`Step ${i + 1}`}>
            <div class="row wrap">
              <b>{says}</b>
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
          options={[['', 'Add a step…'], ...STEPS.map(({ says }): [string, string] => [says, says])]}
          onChange={(says) =>
            onChange([...steps, ...STEPS.filter((each) => each.says === says).map(({ step }) => step)])
          }
        />
      )}
    </>
  );
}
